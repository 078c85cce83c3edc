-- Any number of items: each transaction as a sorted list, with equal lists merged into a weight.
with lists as (
    select list_sort(list(items.item_no)) as item_nos
    from events
    inner join items on events.item = items.item
    group by events.transaction_id
)

select list_sort(list_distinct(item_nos)) as item_nos, count(*) as weight
from lists
group by lists.item_nos
