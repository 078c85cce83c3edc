-- The first of the best rules.
select antecedent, consequent, support, confidence, forward_confidence, lift
from best_rules
limit {{ limit }}
