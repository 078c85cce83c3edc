-- The most frequent pairs that start with the same item.
select max(siblings) from (select count(*) as siblings from frequent group by parent)
