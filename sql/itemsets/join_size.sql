-- How many rows the join step will make.
with families as (
    select count(*) as siblings from frequent group by parent
)

select sum(siblings * (siblings - 1) // 2)::bigint from families
