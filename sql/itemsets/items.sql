-- The items that may be frequent, numbered from the rarest. Each itemset is then grown from its
-- rarest item, which keeps the rows behind it few.
-- Signatures are added up, so they cannot be hash(), where hash(2n) is often twice hash(n).
select
    item,
    item::varchar as name,
    row_number() over (order by sum(occurrences), item)::integer as item_no,
    1::ubigint << ((item_no - 1) % 64)::ubigint as item_bit,
    (md5_number_lower(item_no::varchar) >> 1)::bigint as signature
from occurrences
group by item
having sum(occurrences) >= {{ min_count }}
