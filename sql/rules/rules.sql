-- The confident splits with items on both sides, up to the size that the budget allows.
select itemset, antecedent, consequent, size, consequent_size, count, antecedent_count
from all_confident
where consequent_size > 0 and size <= {{ max_size }}
