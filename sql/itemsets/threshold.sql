-- Sums the counts of all shards, and keeps the itemsets that reach the minimum.
with totals as (
    {% if shards > 1 %}
    select parent, item_no, item_bit, sum(count)::bigint as count from counts group by all
    {% else %}
    select * from counts
    {% endif %}
)

select
    xor(totals.parent, hash(totals.item_no)) as itemset,
    totals.parent,
    totals.item_no,
    totals.item_bit,
    list_append(frequent.item_nos, totals.item_no) as item_nos,
    frequent.size + 1 as size,
    totals.count,
    frequent.count as parent_count
from totals
inner join frequent on totals.parent = frequent.itemset
where totals.count >= {{ min_count }}
{% if slices > 1 %}
limit {{ room }} + 1 -- noqa: AM09 (any more would be thrown away with the whole size)
{% endif %}
