-- The current database, whether it is read-only, the schema's name there if it exists, and
-- whether another database has the schema's name.
select
    database_name,
    readonly,
    (
        select any_value(schemas.schema_name)
        from duckdb_schemas() as schemas
        where
            schemas.database_name = current_database()
            and lower(schemas.schema_name) = lower({{ schema }})
    ),
    lower({{ schema }}) in (
        select lower(others.database_name)
        from duckdb_databases() as others
        where others.database_name <> current_database()
    )
from duckdb_databases()
where database_name = current_database()
