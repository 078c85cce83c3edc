{#
A stored table, as a macro must name it. A macro finds tables from where it is called, so it needs
the schema; and a schema that has its database's name is ambiguous without that name in front.
The choice is made at each call, so that it survives renaming the file.
#}

{% macro stored(schema, table) -%}
{% if schema == '"main"' or '""' in schema %}
{{ schema | safe }}.{{ table | safe }}
{% else %}
query_table(case
    when lower('"' || current_database() || '"') = lower({{ schema }}) then {{ schema + '.' + schema + '.' + table }}
    else {{ schema + '.' + table }}
end)
{% endif %}
{%- endmacro %}

{# The sides of a rule, overall or of a cluster, and the first time of each item where both occur. #}
{% macro rule_occurrences(schema) -%}
with rule_sides as (
    select antecedents.items as antecedent, consequents.items as consequent
    from {{ stored(schema, 'minedb_rules') }} as stored
    inner join {{ stored(schema, 'minedb_itemsets') }} as antecedents
        on stored.cluster = antecedents.cluster and stored.antecedent = antecedents.itemset
    inner join {{ stored(schema, 'minedb_itemsets') }} as consequents
        on stored.cluster = consequents.cluster and stored.consequent = consequents.itemset
    where xor(antecedents.antecedent_key, rule_id::bigint) = consequents.consequent_key
    limit 1
),

rule_items as materialized (
    select unnest(antecedent) as item, true as leads, len(antecedent) + len(consequent) as size
    from rule_sides
    union all
    select unnest(consequent), false, len(antecedent) + len(consequent)
    from rule_sides
),

first_times as (
    select events.transaction_id, rule_items.leads, rule_items.size, min(events.ts) as first_seen
    from {{ stored(schema, 'minedb_events') }} as events
    inner join rule_items on events.item::varchar = rule_items.item
    group by events.transaction_id, rule_items.item, rule_items.leads, rule_items.size
),

occurrences as (
    select
        transaction_id,
        case
            when count(first_seen) = size then (
                epoch_us(min(first_seen) filter (where not leads))
                - epoch_us(max(first_seen) filter (where leads))
            ) / 1e6
        end as delay
    from first_times
    group by transaction_id, size
    having count(*) = size
)
{%- endmacro %}
