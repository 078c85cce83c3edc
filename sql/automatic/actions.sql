-- The items of each action that requested more than one.
with members as materialized (
    select transaction_id, action, item from all_events where action is not null
),

shared_actions as (
    select transaction_id, action from members group by all having min(item) <> max(item)
)

select distinct members.*
from members
semi join shared_actions
    on members.transaction_id = shared_actions.transaction_id and members.action = shared_actions.action
