-- Count, level 1.
select
    0::ubigint as parent,
    first_no as item_no,
    null::ubigint as item_bit,
    sum(weight)::bigint as count
from members
group by first_no
