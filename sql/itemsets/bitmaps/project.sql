-- For each parent of a candidate: its baskets, as its own parent's words AND its last item's.
{% from 'shared/planner.sql' import streamed %}
with parents as (
    select frequent.itemset, frequent.parent, frequent.item_no
    from frequent
    semi join candidates on frequent.itemset = candidates.parent
),

inherited as (
    select parents.itemset, parents.item_no, projection.slot, projection.word
    from projection
    inner join parents on projection.itemset = parents.parent
)

select inherited.itemset, inherited.slot, inherited.word & item_words.word as word
from {{ streamed('inherited') }}
left join item_words
    on inherited.item_no = item_words.item_no and inherited.slot = item_words.slot
where (inherited.word & coalesce(item_words.word, 0)) <> 0
