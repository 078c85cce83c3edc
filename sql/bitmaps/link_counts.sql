-- Sums the counts of all slices and shards.
select link, sum(columns('count_.*'))::bigint
from partial_counts
group by link
