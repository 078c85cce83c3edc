-- When each item of a rule first occurs in each transaction, in microseconds.
select transaction_places.place, needed_items.item_no, min(epoch_us(events.ts)) as first_time
from events
inner join needed_items on events.item = needed_items.item
inner join transaction_places on events.transaction_id = transaction_places.transaction_id
where events.ts is not null
group by all
