-- Apriori beside K-Apriori at rising confidences, as in the K-Apriori paper's Table 1.
-- As there, an itemset or rule counts once for each cluster that has it.
with confidences as (
    select unnest(range(50, 101, 10)) as percent
),

itemset_totals as (
    select cluster > 0 as clustered, max(size) as longest, count(*) as itemsets
    from minedb_itemsets
    group by all
),

percents as (
    select stored.cluster > 0 as clustered, stored.count * 100 // antecedents.count as percent
    from minedb_rules as stored
    inner join minedb_itemsets as antecedents
        on stored.cluster = antecedents.cluster and stored.antecedent = antecedents.itemset
),

totals as (
    select
        {% for method, clustered in (('apriori', false), ('k_apriori', true)) %}
        (select coalesce(max(longest), 0) from itemset_totals where clustered = {{ clustered }})
            as {{ method | safe }}_longest,
        (select coalesce(max(itemsets), 0) from itemset_totals where clustered = {{ clustered }})
            as {{ method | safe }}_itemsets,
        count(*) filter (where percents.clustered = {{ clustered }}) as {{ method | safe }}_rules,
        {% endfor %}
        confidences.percent / 100 as confidence
    from confidences
    left join percents on confidences.percent <= percents.percent
    group by confidences.percent
)

select
    confidence, -- The least confidence; those below the run's own are left out.
    apriori_longest, -- Items in the longest itemset of all transactions.
    k_apriori_longest, -- Items in the longest itemset of any cluster.
    apriori_itemsets, -- Itemsets of all transactions.
    k_apriori_itemsets, -- Itemsets of the clusters.
    apriori_rules, -- Rules of all transactions.
    k_apriori_rules -- Rules of the clusters.
from totals
where
    confidence >= (select arg_max(minedb_runs.min_confidence, minedb_runs.run_id) from minedb_runs)
    and exists (select 1 from minedb_clusters)
order by confidence
