-- Each rule as a chain of its pairs.
select xor(antecedent, hash(consequent)) as chain, part, count as most_transactions
from rule_pairs
