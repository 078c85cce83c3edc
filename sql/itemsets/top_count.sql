-- The count of the most common frequent item.
select max(count) from itemsets
