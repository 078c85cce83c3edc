-- The items that some cluster's itemset holds, numbered from the rarest.
select item, row_number() over (order by sum(occurrences), item) - 1 as rarity
from every_occurrence
where item::varchar in (select unnest(cluster_itemsets.items) from cluster_itemsets)
group by item
