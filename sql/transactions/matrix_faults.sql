-- For each column of a matrix that has one, a value that means neither yes nor no.
with distinct_cells as (
    select distinct generate_subscripts(cells, 1) as place, unnest(cells) as cell from matrix_rows
)

select place, min(cell)
from distinct_cells
where lower(cell) not in {{ allowed }}
group by place
order by place
