-- Prune: keeps the joined itemsets whose every subset is frequent.
{% from 'shared/planner.sql' import streamed %}
with subsets as (
    select parent, item_no, item_bit, unnest(item_nos) as left_out
    from joined
)

select subsets.parent, subsets.item_no, subsets.item_bit
from {{ streamed('subsets') }}
semi join frequent
    on xor(xor(subsets.parent, hash(subsets.item_no)), hash(subsets.left_out)) = frequent.itemset
group by all
having count(*) = {{ size }} - 1
