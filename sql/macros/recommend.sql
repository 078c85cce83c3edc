-- recommend(pages, k): the k likeliest next pages, given those seen so far, the latest last.
{% from 'shared/stored.sql' import stored %}
with seen as (
    select pages::varchar[] as items
),

by_rule as (
    select
        offers.item,
        offers.strength as score,
        offers.rule_id,
        offers.antecedent
    from {{ stored(schema, 'minedb_offers') }} as offers
    where
        (offers.first_item is null or list_contains(pages::varchar[], offers.first_item))
        and list_has_all(pages::varchar[], offers.antecedent)
        and not list_contains(pages::varchar[], offers.item)
)

select item, score, case when rule_id is null then 'popular' else 'rule' end as basis, rule_id, antecedent
from by_rule
qualify row_number() over (partition by item order by rule_id is null, score desc, len(antecedent), rule_id) = 1
order by rule_id is null, score desc, item
limit k
