-- Count, level 2: each item against the rest of its basket. Only pairs that occur take memory.
with members as (
    select
        item_nos,
        weight,
        unnest(item_nos) as first_no,
        generate_subscripts(item_nos, 1) as place
    from baskets
    where len(item_nos) > 1
),

pairs as (
    select first_no, unnest(item_nos[place + 1:]) as item_no, weight
    from members
    where first_no % {{ slices }} = {{ slice }}
)

select hash(first_no) as parent, item_no, sum(weight)::bigint as count
from pairs
group by first_no, item_no
