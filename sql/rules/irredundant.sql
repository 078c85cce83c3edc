-- The unbeaten rules for which no smaller antecedent at all gives the same consequent at least as
-- confidently. The smallest such antecedent has one item or is unbeaten too, so only those are rivals.
{% from 'shared/planner.sql' import halves, streamed %}
with rivals as (
    select xor(antecedent, hash(consequent)) as rule, count, antecedent_count from unbeaten
    union all
    select xor(antecedent, hash(consequent)), count, antecedent_count
    from rules
    where size - consequent_size = 1
),

hashed as (
    select
        {% for place in range(longest) %}
        hash(itemsets.item_nos[{{ place + 1 }}]) as hash_{{ place }},
        {% endfor %}
        unbeaten.*,
        itemsets.size
    from unbeaten
    inner join itemsets on unbeaten.antecedent = itemsets.itemset
    where itemsets.size > 2
),

-- Each bit of `kept` stands for an item of the antecedent.
choices as (
    select *, unnest(range(1, (1::bigint << size) - 1))::ubigint as kept
    from {{ halves('hashed', 'antecedent') }}
),

subsets as (
    select
        *,
        hash(consequent) as key_0,
        {% for place in range(longest) %}
        xor(key_{{ place }}, hash_{{ place }} * (kept >> {{ place }} & 1)) as key_{{ place + 1 }},
        {% endfor %}
        key_{{ longest }} as smaller_rule
    from choices
),

beaten as (
    select xor(subsets.antecedent, hash(subsets.consequent)) as rule
    from {{ streamed('subsets') }}
    inner join rivals on subsets.smaller_rule = rivals.rule
    where rivals.count * subsets.antecedent_count >= subsets.count * rivals.antecedent_count
)

select unbeaten.antecedent, unbeaten.consequent
from unbeaten
anti join beaten on xor(unbeaten.antecedent, hash(unbeaten.consequent)) = beaten.rule
