-- The matrix's columns: the most common items, in a matrix file's own order, or else by name.
with names as (
    select item::varchar as name, occurrences from occurrences
    union all
    select unnest({{ order }}::varchar[]), 0
),

common as (
    select name from names group by name order by sum(occurrences) desc, name asc limit {{ limit }}
)

select
    name,
    (row_number() over (order by list_position({{ order }}::varchar[], name), name) - 1)::smallint
        as column_no
from common
