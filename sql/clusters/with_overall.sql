-- The clusters' itemsets, each with its count among all transactions.
select cluster_itemsets.* replace (link_counts.count_0 as overall_count)
from cluster_itemsets
inner join link_counts
    on
        list_aggregate(
            list_transform(cluster_itemsets.items, lambda name: hash(hash(name))), 'bit_xor'
        )
        = link_counts.link
