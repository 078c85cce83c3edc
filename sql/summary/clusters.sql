-- Each cluster with its number of rules, and of those that plain Apriori missed.
with totals as (
    select cluster, count(*) as rules, count_if(missed_by_apriori) as missed
    from cluster_rules
    group by cluster
)

select clusters.*, coalesce(totals.rules, 0) as rules, coalesce(totals.missed, 0) as missed
from clusters
left join totals on clusters.cluster = totals.cluster
order by clusters.cluster
