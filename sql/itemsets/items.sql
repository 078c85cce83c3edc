-- The items that may be frequent, numbered from the rarest. Each itemset is then grown from its
-- rarest item, which keeps the rows behind it few.
select
    item,
    item::varchar as name,
    row_number() over (order by sum(occurrences), item)::integer as item_no,
    1::ubigint << ((item_no - 1) % 64)::ubigint as item_bit,
    (hash(item_no) >> 1)::bigint as signature
from occurrences
group by item
having sum(occurrences) >= {{ min_count }}
