-- Moves all changes into the current database's file, and gives its name and path.
checkpoint;

select database_name, path from duckdb_databases() where database_name = current_database();
