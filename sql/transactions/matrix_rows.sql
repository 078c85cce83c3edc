-- Each row of a matrix that is not blank, as a list of its cells.
with lists as (
    select [{% for place in range(width) %}trim(#{{ place + 1 }}::varchar), {% endfor %}] as cells -- noqa: PRS
    from source
)

select row_number() over () as row_no, cells
from lists
where array_to_string(cells, '') <> ''
