-- Writes a query's rows as one Parquet file.
copy ({{ query }}) to {{ path }} (format parquet)
