-- What `recommend` may offer: the forward rules with one item as consequent, and the most popular
-- items, which need no antecedent. Neither is ever an automatic page or a keyword.
with singles as (
    select *
    from all_itemsets
    where
        cluster = 0 and size = 1 and not starts_with(items[1], 'keyword:')
        and items[1] not in (select automatic_pages.page from automatic_pages)
)

select
    antecedents.items[1] as first_item,
    antecedents.items as antecedent,
    singles.items[1] as item,
    coalesce(all_rules.forward_count, all_rules.count) / antecedents.count as strength,
    xor(antecedents.antecedent_key, singles.consequent_key) as rule_id
from all_rules
inner join singles on all_rules.consequent = singles.itemset
inner join all_itemsets as antecedents on all_rules.antecedent = antecedents.itemset
where all_rules.cluster = 0 and antecedents.cluster = 0 and all_rules.forward_count is distinct from 0
union all
select null, [], items[1], count / transactions, null
from singles
