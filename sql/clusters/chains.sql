-- Each itemset of a cluster as a chain of its items, to be counted among all transactions.
with distinct_itemsets as (
    select distinct antecedent_key, items from cluster_itemsets
)

select antecedent_key as chain, hash(unnest(items)) as part, {{ transactions }} as most_transactions
from distinct_itemsets
