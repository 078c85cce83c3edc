-- For each parent of a candidate: its transactions, as masks of the items that may still follow.
-- Ever fewer items may follow, so ever more masks are equal and merge.
{% from 'shared/planner.sql' import halves %}
with followers as (
    select parent as itemset, bit_or(item_bit) as mask
    from candidates
    group by parent
),

parents as (
    select frequent.itemset, frequent.parent, frequent.item_bit, followers.mask
    from frequent
    inner join followers on frequent.itemset = followers.itemset
)

select
    parents.itemset,
    projection.rest & parents.mask as rest,
    sum(projection.weight)::bigint as weight
from {{ halves('projection', 'hash(itemset, rest)') }}
inner join parents on projection.itemset = parents.parent
where (projection.rest & parents.item_bit) <> 0 and (projection.rest & parents.mask) <> 0
group by all
