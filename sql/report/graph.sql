-- The strongest rules between two pages, each in the direction that visitors mostly take.
select
    antecedent[1] as source,
    consequent[1] as target,
    coalesce(forward_confidence, confidence) as strength,
    support
from rules
where
    len(antecedent) = 1
    and len(consequent) = 1
    and lift > 1
    and not automatic
    and artificial is not true
    and coalesce(forward_count >= backward_count and forward_count > 0, true)
order by leverage desc, rule_id asc
limit {{ limit }}
