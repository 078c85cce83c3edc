-- Each rule with its time counts and flags. Every measure is derived from these counts.
select
    {{ cluster }}::integer as cluster,
    rules.antecedent,
    rules.consequent,
    rules.count,
    {% if timed %}
    time_counts.forward_count,
    time_counts.backward_count,
    time_counts.time_count,
    {% if detector == 'ratio' %}
    time_counts.time_count::hugeint * {{ cutoff.denominator }}
    > rules.count::hugeint * {{ cutoff.numerator }} as artificial,
    {% else %}
    artificial.antecedent is not null as artificial,
    {% endif %}
    {% else %}
    null::bigint as forward_count,
    null::bigint as backward_count,
    null::bigint as time_count,
    null::boolean as artificial,
    {% endif %}
    rules.size - rules.consequent_size > 1 and irredundant.antecedent is null as redundant
from rules
left join irredundant
    on rules.antecedent = irredundant.antecedent and rules.consequent = irredundant.consequent
{% if timed %}
left join time_counts
    on rules.antecedent = time_counts.antecedent and rules.consequent = time_counts.consequent
{% if detector == 'evidence' %}
left join artificial
    on rules.antecedent = artificial.antecedent and rules.consequent = artificial.consequent
{% endif %}
{% endif %}
