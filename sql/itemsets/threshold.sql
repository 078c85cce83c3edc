-- Sums the counts of all shards, and keeps the itemsets that reach the minimum.
with totals as (
    select parent, item_no, sum(count)::bigint as count
    from counts
    group by all
    having sum(count) >= {{ min_count }}
)

select
    xor(totals.parent, hash(totals.item_no)) as itemset,
    totals.parent,
    totals.item_no,
    list_append(frequent.item_nos, totals.item_no) as item_nos,
    frequent.size + 1 as size,
    totals.count
from totals
inner join frequent on totals.parent = frequent.itemset
