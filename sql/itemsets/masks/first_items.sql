-- The projection on each single item: its baskets, as masks of the items that may follow it.
-- A pair is one small number, which DuckDB can look up without hashing.
{% from 'shared/halves.sql' import halves %}
with pairs as (
    select basket, weight, first_no, unnest(item_nos) as item_no
    from {{ halves('members', 'first_no') }}
    where first_no in (select followers.first_no from followers)
),

masks as (
    select
        pairs.basket,
        pairs.first_no,
        pairs.weight,
        -- It names both sides, or DuckDB would aggregate the followers first and then hash the pairs.
        bit_or(case when pairs.first_no > 0 then followers.item_bit end) as rest
    from pairs
    inner join followers on pairs.first_no * {{ items }}::bigint + pairs.item_no = followers.pair
    where pairs.first_no < pairs.item_no
    group by all
)

select hash(first_no) as itemset, rest, sum(weight)::bigint as weight
from masks
where bit_count(rest) > 1
group by first_no, rest
