-- A Parquet file's rows.
select * from read_parquet({{ path }})
