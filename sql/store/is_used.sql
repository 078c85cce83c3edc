-- Whether the current database holds any table.
select count(*) > 0 from duckdb_tables() where database_name = current_database()
