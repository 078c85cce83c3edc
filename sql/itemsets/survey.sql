-- Each item's occurrences and, in a row without an item, the number of transactions if their ids
-- come in order. Counting where they change is far cheaper than hashing them, but takes one thread,
-- so it runs beside the items.
with neighbours as (
    select transaction_id, lag(transaction_id) over () as previous from events
)

select
    null as item,
    case when bool_and(transaction_id > previous) then count(*) + 1 end as occurrences
from neighbours
where transaction_id <> previous
union all
select item, count(*) from events where item is not null group by item
