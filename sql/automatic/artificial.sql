-- The rules in which one action accounts for an item on each side: it requested both in at least
-- half of the transactions that hold both.
with linked as (
    select action_pairs.x, action_pairs.y
    from action_pairs
    inner join itemsets on xor(hash(action_pairs.x), hash(action_pairs.y)) = itemsets.itemset
    group by action_pairs.x, action_pairs.y, itemsets.count
    having sum(action_pairs.count) * 2 >= itemsets.count
)

select distinct rule_pairs.antecedent, rule_pairs.consequent
from rule_pairs
semi join linked
    on
        least(rule_pairs.x, rule_pairs.y) = linked.x
        and greatest(rule_pairs.x, rule_pairs.y) = linked.y
