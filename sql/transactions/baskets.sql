-- The items of each line. An item in CSV quotes may hold the separator.
{% from 'shared/cells.sql' import tidy %}
with cells as (
    select
        line,
        unnest(case
            when contains(text, '"')
                then
                    regexp_extract_all(
                        text, ' *"(?:[^"]|"")*" *|[^' || {{ separator }} || ']+'
                    )
            else string_split(text, {{ separator }})
        end) as cell
    from batch
    where not (line = 1 and text ilike 'sep=_') -- a note to Excel
),

items as (
    select line, {{ tidy('cell') }} as item from cells
),

unquoted as (
    select
        line,
        case when item like '"%"' then trim(replace(item[2:-2], '""', '"')) else item end as item
    from items
)

select ({{ file }}::bigint << 40) + line as owner, item
from unquoted
where item <> ''
