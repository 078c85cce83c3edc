-- A row for each 1 of a matrix. A row of zeros is a transaction too, and gets a NULL item.
with held as (
    select
        {% if id_place %}
        cells[{{ id_place }}] as owner,
        {% else %}
        ({{ file }}::bigint << 40) + row_no as owner,
        {% endif %}
        list_filter(
            list_where(
                {{ items }},
                list_transform(cells, lambda cell: lower(coalesce(cell, '')) in {{ yes }})
            ),
            lambda name: name <> ''
        ) as items
    from matrix_rows
)

select owner, unnest(if(len(items) = 0, [null], items)) as item
from held
