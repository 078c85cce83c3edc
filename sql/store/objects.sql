-- The tables, views and macros of a schema, each with its comment.
select table_name as name, 'table' as kind, comment
from duckdb_tables()
where database_name = {{ database }} and schema_name = {{ schema }}
union all
select view_name, 'view', comment
from duckdb_views()
where database_name = {{ database }} and schema_name = {{ schema }}
union all
select function_name, 'macro table', comment
from duckdb_functions()
where database_name = {{ database }} and schema_name = {{ schema }} and not internal
