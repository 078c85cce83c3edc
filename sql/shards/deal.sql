-- Writes rows into a folder for each shard.
copy ({{ query }}) to {{ folder }} (format parquet, partition_by (shard))
