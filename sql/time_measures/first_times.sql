-- When each item of a rule first occurs in each transaction, in microseconds.
{% from 'shared/planner.sql' import streamed %}
with needed as (
    select events.transaction_id, needed_items.item_no, epoch_us(events.ts) as time
    from events
    inner join needed_items on events.item = needed_items.item
    where events.ts is not null
)

select transaction_places.place, needed.item_no, min(needed.time) as first_time
from {{ streamed('needed') }}
inner join transaction_places on needed.transaction_id = transaction_places.transaction_id
group by all
