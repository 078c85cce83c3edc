-- The settings that change what SQL means, where they are not at their defaults.
select name
from duckdb_settings()
where case name
    when 'default_order' then value ilike 'desc%'
    when 'default_null_order' then value not ilike 'nulls_last'
    when 'default_collation' then value not in ('', 'binary', 'c', 'posix')
    when 'integer_division' then value = 'true'
end
