-- The run whose results are stored.
select * from {{ schema }}.minedb_runs order by run_id desc limit 1
