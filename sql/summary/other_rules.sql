-- The most confident rules that are not artificial, for when none counts as best.
select antecedent, consequent, support, confidence, forward_confidence, lift
from rules
where not redundant and artificial is not true
order by confidence desc, count desc, rule_id asc
limit {{ limit }}
