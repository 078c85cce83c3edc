-- For each shown rule, how many delays fall into each band. For a common rule, they are those of a
-- sample of the transactions that hold its rarest item.
with rule_items as materialized (
    select id, unnest(antecedent) as item, true as leads, len(antecedent) + len(consequent) as size
    from shown_rules
    union all
    select id, unnest(consequent), false, len(antecedent) + len(consequent)
    from shown_rules
),

first_times as materialized (
    select transaction_id, item::varchar as item, epoch_us(min(ts)) as first_time
    from minedb_events
    where ts is not null and item::varchar in (select rule_items.item from rule_items)
    group by all
),

samples as materialized (
    select
        item,
        count(*) as count,
        min_by(transaction_id, hash(transaction_id), {{ sample }}) as transaction_ids
    from first_times
    group by item
),

anchors as (
    select rule_items.id, arg_min(samples.item, samples.count) as item
    from rule_items
    inner join samples on rule_items.item = samples.item
    group by rule_items.id
),

wanted as (
    select rule_items.*, unnest(samples.transaction_ids) as transaction_id
    from rule_items
    inner join anchors on rule_items.id = anchors.id
    inner join samples on anchors.item = samples.item
),

delays as (
    select
        wanted.id,
        (
            min(first_times.first_time) filter (where not wanted.leads)
            - max(first_times.first_time) filter (where wanted.leads)
        ) / 1e6 as delay
    from wanted
    inner join first_times on wanted.transaction_id = first_times.transaction_id and wanted.item = first_times.item
    group by wanted.id, wanted.transaction_id, wanted.size
    having count(*) = wanted.size
)

select
    id,
    0 {% for edge in edges %} + (delay >= {{ edge }})::integer{% endfor %} as band,
    count(*) as transactions
from delays
group by all
