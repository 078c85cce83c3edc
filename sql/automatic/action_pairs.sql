-- For each pair of items that rules need, the transactions in which one action requested both.
with members as (
    select events.transaction_id, events.action, items.item_no
    from events
    inner join items on events.item = items.item
    where
        events.action is not null
        and items.item_no in (select needed_items.item_no from needed_items)
),

actions as materialized (
    select distinct * from members
)

select one.item_no as x, other.item_no as y, count(distinct one.transaction_id) as count
from actions as one
inner join actions as other
    on one.transaction_id = other.transaction_id and one.action = other.action
where one.item_no < other.item_no
group by all
