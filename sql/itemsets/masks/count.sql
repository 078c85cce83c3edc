-- Count: the weight of the parent's masks that hold the candidate's last item.
{% from 'shared/planner.sql' import halves %}
select
    candidates.parent,
    candidates.item_no,
    candidates.item_bit,
    sum(projected.weight)::bigint as count
from {{ halves('projected', 'hash(itemset, rest)') }}
inner join candidates on projected.itemset = candidates.parent
where (projected.rest & candidates.item_bit) <> 0
group by all
