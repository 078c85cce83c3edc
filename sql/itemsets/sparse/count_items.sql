-- Count, level 1.
with members as (
    select unnest(item_nos) as item_no, weight from baskets
)

select 0::ubigint as parent, item_no, sum(weight)::bigint as count
from members
group by item_no
