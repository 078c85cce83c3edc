-- The frequent itemsets of all sizes.
select itemset, parent, item_nos, size, count, parent_count from levels where size > 0
