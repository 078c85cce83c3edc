-- The length of the longest chain, and an estimate of the words that all links hold.
select coalesce(max(depth), 0), coalesce(sum(least(most_transactions, {{ slots }})), 0)::bigint
from links
