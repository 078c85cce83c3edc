-- Up to 64 items: each transaction as one bit mask, with equal masks merged into a weight.
-- This is the projection on the empty itemset.
with masks as (
    select bit_or(items.item_bit) as rest
    from events
    inner join items on events.item = items.item
    group by events.transaction_id
)

select 0::ubigint as itemset, rest, count(*) as weight
from masks
group by rest
