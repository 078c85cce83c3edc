-- This shard's part of each nominated row.
select * from distinct_rows where row_key in (select all_nominees.row_key from all_nominees)
