-- The rules with several antecedent items for which no smaller antecedent gives the same consequent
-- at least as confidently. Most rules fail early, so the search widens in three rounds: without the
-- most common item, without any one item, and without any items.
{% macro survivors(tries) -%}
select tries.antecedent, tries.consequent, tries.count, tries.antecedent_count
from {{ tries | safe }} as tries
left join rules on tries.smaller = rules.antecedent and tries.consequent = rules.consequent
group by all
having not bool_or(coalesce(
    tries.smaller <> tries.antecedent
    and rules.count * tries.antecedent_count >= tries.count * rules.antecedent_count,
    false
))
{%- endmacro %}
with recursive last_less as (
    select rules.*, itemsets.parent as smaller
    from rules
    inner join itemsets on rules.antecedent = itemsets.itemset
    where rules.size - rules.consequent_size > 1
),

one_less as (
    select survivors.*, xor(survivors.antecedent, hash(unnest(itemsets.item_nos))) as smaller
    from ({{ survivors('last_less') }}) as survivors
    inner join itemsets on survivors.antecedent = itemsets.itemset
),

any_less as (
    select survivors.*, survivors.antecedent as smaller, itemsets.item_nos as removable
    from ({{ survivors('one_less') }}) as survivors
    inner join itemsets on survivors.antecedent = itemsets.itemset
    union all
    select
        * exclude (smaller, removable, place),
        xor(smaller, hash(removable[place])) as smaller,
        removable[place + 1:] as removable
    from (select *, generate_subscripts(removable, 1) as place from any_less) as removals
)

{{ survivors('any_less') }}
