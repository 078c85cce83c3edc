-- What was mined: one row for each distinct item of a transaction.
select
    transaction_id, -- The session, a record of it, or the input's own id.
    item::varchar as item, -- A page, a keyword or the input's own item.
    min(ts) as first_seen -- When the item first occurs in the transaction, in UTC.
from minedb_events
where item is not null
group by all
