-- The frequent itemsets of each cluster. Supports are shares of the cluster.
{% from 'shared/measures.sql' import itemset_columns %}
select
    cluster, -- The cluster.
    overall_count / (
        select sum(minedb_clusters.transactions) from minedb_clusters
    ) as overall_support, -- The support among all transactions.
    {{ itemset_columns() }}
from minedb_itemsets
where cluster > 0
