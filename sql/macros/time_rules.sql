-- time_rules(t1, t2): the rules with their measures for another window, without mining again.
-- A window's count is the difference of the counts that reach its two ends, and a rule reaches an
-- end where all its pairs of items do.
{% from 'shared/measures.sql' import counts, measures %}
{% from 'shared/stored.sql' import stored %}
with recursive known as materialized (
    {{ counts(stored(schema, 'minedb_rules'), stored(schema, 'minedb_itemsets')) }}
    where stored.cluster = 0 and stored.time_count is not null
),

leading_items as (
    select rule_id, unnest(antecedent) as x, consequent from known
),

rule_pairs as materialized (
    select rule_id, x, unnest(consequent) as y from leading_items
),

first_times as materialized (
    select
        dense_rank() over (order by events.transaction_id) as place,
        events.item::varchar as item,
        epoch_us(min(events.ts)) as first_time
    from {{ stored(schema, 'minedb_events') }} as events
    where events.item::varchar in (select unnest([rule_pairs.x, rule_pairs.y]) from rule_pairs)
    group by events.transaction_id, events.item
),

delays as (
    select
        earlier.place,
        hash(earlier.item, later.item) as pair,
        (later.first_time - earlier.first_time) / 1e6 as delay
    from first_times as earlier
    inner join first_times as later on earlier.place = later.place
),

pair_words as materialized (
    select
        pair,
        place >> 6 as slot,
        bit_or(1::ubigint << (place & 63)::ubigint) as from_t1,
        bit_or((delay >= t2::double)::ubigint << (place & 63)::ubigint) as from_t2
    from delays
    where
        delay >= t1::double
        and pair in (select hash(rule_pairs.x, rule_pairs.y) from rule_pairs)
    group by all
),

pair_sizes as (
    select pair, count(*) as words from pair_words group by pair
),

-- A rule's pairs in a chain, the rarest first. Rules that start alike share links.
prefixes as materialized (
    select
        rule_pairs.rule_id,
        hash(rule_pairs.x, rule_pairs.y) as pair,
        bit_xor(hash(hash(rule_pairs.x, rule_pairs.y))) over so_far as link,
        count(*) over so_far as depth
    from rule_pairs
    left join pair_sizes on hash(rule_pairs.x, rule_pairs.y) = pair_sizes.pair
    window so_far as (
        partition by rule_pairs.rule_id
        order by pair_sizes.words nulls first, rule_pairs.x, rule_pairs.y
        rows unbounded preceding
    )
),

links as materialized (
    select distinct link, xor(link, hash(pair)) as parent, pair from prefixes
),

link_words as (
    select links.link, pair_words.slot, pair_words.from_t1, pair_words.from_t2
    from pair_words
    inner join links on pair_words.pair = links.pair and links.parent = 0
    union all
    select
        inherited.link,
        inherited.slot,
        inherited.from_t1 & pair_words.from_t1,
        inherited.from_t2 & pair_words.from_t2
    from (
        select link_words.* replace (links.link as link), links.pair
        from link_words
        inner join links on link_words.link = links.parent
    ) as inherited
    left join pair_words on inherited.pair = pair_words.pair and inherited.slot = pair_words.slot
    where (inherited.from_t1 & coalesce(pair_words.from_t1, 0)) <> 0
),

link_counts as (
    select link, sum(bit_count(from_t1) - bit_count(from_t2))::bigint as count
    from link_words
    group by link
),

window_counts as (
    select ends.rule_id, coalesce(link_counts.count, 0) as count
    from (select rule_id, arg_max(link, depth) as link from prefixes group by rule_id) as ends
    left join link_counts on ends.link = link_counts.link
),

counts as (
    select
        every_rule.* replace (
            window_counts.count as time_count,
            {% if detector == 'ratio' %}
            window_counts.count::hugeint * {{ cutoff.denominator }}
            > every_rule.count::hugeint * {{ cutoff.numerator }} as artificial
            {% else %}
            every_rule.artificial as artificial
            {% endif %}
        )
    from (
        {{ counts(stored(schema, 'minedb_rules'), stored(schema, 'minedb_itemsets')) }}
    ) as every_rule
    left join window_counts on every_rule.rule_id = window_counts.rule_id
    where every_rule.cluster = 0
)

select
    {{ measures() }}
from counts
where case
    when
        (
            select arg_max(runs.has_forgotten is true, runs.run_id)
            from {{ stored(schema, 'minedb_runs') }} as runs
        )
        then error('time_rules needs the sessions that forget has deleted; run minedb again')
    when t1::double <= t2::double then true
    else error('time_rules needs t1 <= t2; write the smaller first')
end
