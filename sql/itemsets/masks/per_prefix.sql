-- How many masks a prefix has, on average.
select count(*) / greatest(count(distinct itemset), 1) from projection
