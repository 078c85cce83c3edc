-- Count, from level 2: each item against the rest of its list. Only pairs that occur take memory.
{% from 'shared/planner.sql' import halves %}
with pairs as (
    select prefix, first_no, unnest(item_nos) as item_no, weight
    from {{ halves('members', 'first_no') }}
    where {{ slices }} = 1 or hash(prefix, first_no) % {{ slices }} = {{ slice }}
)

select
    xor(prefix, hash(first_no)) as parent,
    item_no,
    null::ubigint as item_bit,
    sum(weight)::bigint as count
from pairs
where first_no < item_no
group by prefix, first_no, item_no
