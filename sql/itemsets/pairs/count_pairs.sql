-- Count, level 2: each item against the rest of its basket. Only pairs that occur take memory.
{% from 'shared/planner.sql' import halves %}
with pairs as (
    select first_no, unnest(item_nos) as item_no, weight
    from {{ halves('members', 'first_no') }}
    where first_no // 2 % {{ slices }} = {{ slice }}
)

select hash(first_no) as parent, item_no, null::ubigint as item_bit, sum(weight)::bigint as count
from pairs
where first_no < item_no
group by first_no, item_no
