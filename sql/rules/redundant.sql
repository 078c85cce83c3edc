-- The rules for which a smaller antecedent gives the same consequent at least as confidently.
-- Most show it with one item less, so only the others try every smaller antecedent.
with recursive long_rules as materialized (
    select
        rules.antecedent,
        rules.consequent,
        rules.count,
        rules.antecedent_count,
        itemsets.item_nos
    from rules
    inner join itemsets on rules.antecedent = itemsets.itemset
    where rules.size - rules.consequent_size > 1
),

one_less as (
    select * exclude (item_nos), xor(antecedent, hash(unnest(item_nos))) as smaller
    from long_rules
),

beaten as materialized (
    select distinct one_less.antecedent, one_less.consequent
    from one_less
    inner join rules
        on one_less.smaller = rules.antecedent and one_less.consequent = rules.consequent
    where rules.count * one_less.antecedent_count >= one_less.count * rules.antecedent_count
),

any_less as (
    select long_rules.*, long_rules.antecedent as smaller, 0 as removed
    from long_rules
    anti join beaten
        on long_rules.antecedent = beaten.antecedent and long_rules.consequent = beaten.consequent
    where len(long_rules.item_nos) > 2
    union all
    select
        * exclude (smaller, removed),
        xor(smaller, hash(unnest(item_nos[removed + 1:]))) as smaller,
        unnest(range(removed + 1, len(item_nos) + 1))::integer as removed
    from any_less
)

select antecedent, consequent from beaten
union
select any_less.antecedent, any_less.consequent
from any_less
inner join rules on any_less.smaller = rules.antecedent and any_less.consequent = rules.consequent
where
    any_less.removed > 0
    and rules.count * any_less.antecedent_count >= any_less.count * rules.antecedent_count
