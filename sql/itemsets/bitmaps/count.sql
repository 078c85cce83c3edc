-- Count, from level 3: the bits that the parent's words share with the last item's, by weight.
{% from 'shared/planner.sql' import halves, streamed %}
with inherited as (
    select candidates.parent, candidates.item_no, projected.slot, projected.shared
    from {{ halves('projected', 'itemset') }}
    inner join candidates on projected.itemset = candidates.parent
)

select
    inherited.parent,
    inherited.item_no,
    null::ubigint as item_bit,
    sum(bit_count(inherited.shared & item_words.word::bit) * item_words.weight)::bigint
        as count
from {{ streamed('inherited') }}
inner join item_words
    on inherited.item_no = item_words.item_no and inherited.slot = item_words.slot
group by all
