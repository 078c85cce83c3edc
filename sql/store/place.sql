-- The current database, whether it is read-only, and the schema's name there, if it exists.
select
    database_name,
    readonly,
    (
        select any_value(schemas.schema_name)
        from duckdb_schemas() as schemas
        where
            schemas.database_name = current_database()
            and lower(schemas.schema_name) = lower({{ schema }})
    )
from duckdb_databases()
where database_name = current_database()
