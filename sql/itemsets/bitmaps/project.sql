-- For each parent of a candidate: its baskets, as the AND of its items' words.
-- On Spark, the words come back from Parquet as text.
{% from 'shared/planner.sql' import halves, streamed %}
with parents as (
    select * from frequent where itemset in (select candidates.parent from candidates)
),

members as (
    select itemset, size, unnest(item_nos) as item_no from {{ halves('parents', 'itemset') }}
)

select members.itemset, item_words.slot, bit_and(item_words.word::bit) as shared
from {{ streamed('members') }}
inner join item_words on members.item_no = item_words.item_no
group by members.itemset, members.size, item_words.slot
having count(*) = members.size and bit_count(shared) > 0
