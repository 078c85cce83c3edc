-- For each shown rule, how many delays fall into each band. For a common rule, they are those of a
-- sample of the transactions that hold its rarest item.
with sides as materialized (
    select
        id::bigint as rule_id,
        list_transform(antecedent, lambda name: hash(name)) as leading_items,
        list_transform(consequent, lambda name: hash(name)) as following_items
    from shown_rules
),

rule_items as materialized (
    select rule_id, unnest(leading_items || following_items) as item from sides
),

first_times as materialized (
    select transaction_id, hash(item::varchar) as item, epoch_us(min(ts)) as first_time
    from minedb_events
    where ts is not null and hash(item::varchar) in (select rule_items.item from rule_items)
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
    select rule_items.rule_id, arg_min(samples.item, samples.count) as item
    from rule_items
    inner join samples on rule_items.item = samples.item
    group by rule_items.rule_id
),

drawn as (
    select item, unnest(transaction_ids) as transaction_id from samples
),

baskets as (
    select transaction_id, map(list(item), list(first_time)) as times
    from first_times
    where transaction_id in (select drawn.transaction_id from drawn)
    group by transaction_id
),

sampled as (
    select drawn.item, baskets.times
    from drawn
    inner join baskets on drawn.transaction_id = baskets.transaction_id
),

delays as (
    select
        sides.rule_id,
        list_min(list_transform(sides.following_items, lambda item: sampled.times[item]))
        - list_max(list_transform(sides.leading_items, lambda item: sampled.times[item])) as delay
    from sampled
    inner join anchors on sampled.item = anchors.item
    inner join sides on anchors.rule_id = sides.rule_id
    where list_has_all(map_keys(sampled.times), sides.leading_items || sides.following_items)
)

select
    rule_id::varchar as id,
    len(list_filter({{ edges }}, lambda edge: delay >= edge * 1e6)) as band,
    count(*) as transactions
from delays
group by all
