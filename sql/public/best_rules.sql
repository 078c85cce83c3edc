-- The rules to read first: positive, not redundant, artificial or automatic, and only the most
-- telling split of each itemset. They are ranked by leverage, shared among their items.
select *
from minedb_measured_rules
where lift > 1 and not redundant and not automatic and artificial is not true
qualify
    row_number() over (
        partition by list_sort(antecedent || consequent)
        order by coalesce(forward_confidence, confidence) desc, confidence desc, rule_id asc
    ) = 1
order by leverage / (len(antecedent) + len(consequent) - 1) desc, rule_id asc
