-- The splits that meet the confidence.
select
    splits.itemset,
    splits.size,
    splits.count,
    splits.ceiling,
    antecedents.itemset as antecedent,
    antecedents.count as antecedent_count,
    splits.consequent,
    splits.consequent_size,
    splits.movable[splits.moved + 1:] as movable
from splits
inner join itemsets as antecedents on xor(splits.itemset, splits.consequent) = antecedents.itemset
where antecedents.count <= splits.ceiling
