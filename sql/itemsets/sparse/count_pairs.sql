-- Count, level 2: each item against the rest of its basket. Only pairs that occur take memory.
with members as (
    select item_nos, weight, unnest(item_nos) as first_no from baskets
),

pairs as (
    select first_no, unnest(item_nos) as item_no, weight
    from members
    where first_no % {{ slices }} = {{ slice }}
)

select hash(first_no) as parent, item_no, sum(weight)::bigint as count
from pairs
where first_no < item_no
group by first_no, item_no
