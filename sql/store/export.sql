-- Writes one result as Parquet.
copy (select * from {{ table }}) to {{ path }} (format parquet)
