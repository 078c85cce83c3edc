-- The most frequent itemsets that differ only in their last item.
with families as (
    select count(*) as siblings from frequent group by parent
)

select max(siblings) from families
