-- Count: the weight of the parent's masks that hold the candidate's last item.
select
    candidates.parent,
    candidates.item_no,
    sum(projected.weight)::bigint as count
from projected
inner join candidates on projected.itemset = candidates.parent
where (projected.rest & (1::ubigint << (candidates.item_no - 1)::ubigint)) <> 0
group by all
