-- For each item of a chain, a bitmap of all transactions that hold it.
select
    hash(events.item::varchar) as part,
    transaction_places.place >> 6 as slot,
    bit_or(1::ubigint << (transaction_places.place & 63)::ubigint) as word_0
from events
inner join transaction_places on events.transaction_id = transaction_places.transaction_id
where hash(events.item::varchar) in (select links.part from links)
group by all
