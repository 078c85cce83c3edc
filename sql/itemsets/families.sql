-- A family is the frequent itemsets that differ only in their last item. How many rows the join step
-- will make of them all, and the size of the widest.
with families as (
    select count(*) as siblings from frequent group by parent
)

select sum(siblings * (siblings - 1) // 2)::bigint as joined, max(siblings) as widest
from families
