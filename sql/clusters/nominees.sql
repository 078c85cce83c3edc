-- The rows that may be in the sample on which k-means starts: the first by key, which is as good
-- as random, and the heavy ones. A row that is heavy overall is heavy in some shard.
(select row_key from distinct_rows order by row_key limit {{ size }})
union
select row_key
from distinct_rows
where weight * {{ heavy }} >= (select sum(every_row.weight) from distinct_rows as every_row)
