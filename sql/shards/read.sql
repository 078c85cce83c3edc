-- The rows of Parquet files.
select * from read_parquet({{ paths }}, hive_partitioning = false, union_by_name = true)
