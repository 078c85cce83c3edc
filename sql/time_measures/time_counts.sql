-- Each rule's forward, backward and window counts, as differences of the counts at two bounds.
with rule_chains as (
    select antecedent, consequent, count, bit_xor(hash(part)) as link
    from rule_pairs
    group by all
),

reached as (
    select
        {% for name, word in bound_words.items() %}
        {% if word == 'all' %}
        rule_chains.count as {{ name }},
        {% elif word == 'none' %}
        0::bigint as {{ name }},
        {% else %}
        coalesce(link_counts.count_{{ word }}, 0) as {{ name }},
        {% endif %}
        {% endfor %}
        rule_chains.antecedent,
        rule_chains.consequent
    from rule_chains
    left join link_counts on rule_chains.link = link_counts.link
)

select
    antecedent,
    consequent,
    from_zero as forward_count,
    timed - from_zero as backward_count,
    from_t1 - from_t2 as time_count
from reached
