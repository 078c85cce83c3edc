-- For each item, the number of transactions that hold it.
select item, count(distinct transaction_id) as count
from events
where item is not null
group by item
