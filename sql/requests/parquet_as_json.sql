-- Writes a Parquet file's rows as JSON lines.
copy (select * from read_parquet({{ source }})) to {{ target }} (format json)
