-- rule_transactions(rule_id): all rows of the transactions that hold a rule.
{% from 'shared/stored.sql' import rule_occurrences, stored %}
{{ rule_occurrences(schema) }}

select events.transaction_id, events.item::varchar as item, min(events.ts) as first_seen
from {{ stored(schema, 'minedb_events') }} as events
semi join occurrences on events.transaction_id = occurrences.transaction_id
group by all
order by events.transaction_id, first_seen, item
