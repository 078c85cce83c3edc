-- The rules with several antecedent items that may yet prove not to be redundant.
select antecedent, consequent, count, antecedent_count
from rules
where size - consequent_size > 1 and not is_beaten
