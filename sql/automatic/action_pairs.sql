-- For each pair that a rule needs, the transactions in which one action requested both.
with members as materialized (
    select actions.transaction_id, actions.action, items.item_no
    from actions
    inner join items on actions.item = items.item
    semi join needed_pairs on items.item_no = needed_pairs.x
),

others as (
    select actions.transaction_id, actions.action, items.item_no
    from actions
    inner join items on actions.item = items.item
)

select members.item_no as x, others.item_no as y, count(distinct members.transaction_id) as count
from members
inner join others on members.transaction_id = others.transaction_id and members.action = others.action
where members.item_no <> others.item_no
group by all
