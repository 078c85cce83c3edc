-- The number of rules of each size.
select size, count(*) from rules group by size order by size
