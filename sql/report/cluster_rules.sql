-- Each cluster's strongest short rules that plain Apriori missed, or failing those, its others.
select cluster, antecedent, consequent, support, confidence, overall_support, missed_by_apriori
from cluster_rules
where
    lift > 1 and not redundant and not automatic and artificial is not true and len(consequent) = 1
qualify
    row_number() over (
        partition by cluster
        order by missed_by_apriori desc, leverage / len(antecedent) desc, rule_id asc
    ) <= {{ limit }}
order by cluster asc, missed_by_apriori desc, leverage / len(antecedent) desc, rule_id asc
