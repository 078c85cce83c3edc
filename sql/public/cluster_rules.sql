-- The rules of each cluster. Measures are within the cluster, unless named overall.
{% from 'shared/measures.sql' import counts, measures %}
with counts as (
    {{ counts('minedb_rules' | safe, 'minedb_itemsets' | safe) }}
),

overall as (
    select cluster as of_cluster, itemset as of_itemset, overall_count from minedb_itemsets
)

select
    cluster, -- The cluster.
    overall_count / (
        select sum(minedb_clusters.transactions) from minedb_clusters
    ) as overall_support, -- The support among all transactions.
    overall_count / overall_antecedent_count as overall_confidence, -- The confidence among all transactions.
    rule_id not in (select rules.rule_id from minedb_measured_rules as rules) as missed_by_apriori, -- Plain Apriori did not find it.
    {{ measures() }}
from counts
inner join overall on counts.cluster = overall.of_cluster and counts.itemset = overall.of_itemset
where cluster > 0
