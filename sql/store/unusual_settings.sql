-- The settings that change what SQL means, where they are not at their defaults.
with settings (name, is_unusual) as (
    values
    ('default_order', current_setting('default_order') ilike 'desc%'),
    ('default_null_order', current_setting('default_null_order') not ilike 'nulls_last'),
    ('default_collation', current_setting('default_collation') not in ('', 'binary', 'c', 'posix')),
    ('integer_division', current_setting('integer_division')::boolean)
)

select name from settings where is_unusual
