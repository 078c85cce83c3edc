-- The projection on each single item: its baskets, as masks of the items that may follow it.
-- A pair is one small number, which DuckDB can look up without hashing.
{% from 'shared/planner.sql' import halves, streamed %}
with pairs as (
    select basket, weight, first_no, unnest(item_nos) as item_no
    from {{ halves('members', 'first_no') }}
    where first_no in (select followers.first_no from followers)
),

ordered_pairs as (
    select * from pairs where first_no < item_no
),

masks as (
    select
        ordered_pairs.basket,
        ordered_pairs.first_no,
        ordered_pairs.weight,
        -- This names both sides, or DuckDB would aggregate the followers and hash the pairs.
        bit_or(case when ordered_pairs.first_no > 0 then followers.item_bit end) as rest
    from {{ streamed('ordered_pairs') }}
    inner join followers
        on ordered_pairs.first_no * {{ items }}::bigint + ordered_pairs.item_no = followers.pair
    group by all
)

select hash(first_no) as itemset, rest, sum(weight)::bigint as weight
from masks
where bit_count(rest) > 1
group by first_no, rest
