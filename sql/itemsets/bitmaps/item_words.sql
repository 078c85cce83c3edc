-- Each item's baskets as a bitmap, in words of {{ bits }} bits, without the empty words.
-- A basket has a place for each power of two in its weight, so that a word has one weight.
-- Similar baskets sit side by side, so that words are full and few.
with shares as (
    select baskets.item_nos, 1::bigint << powers.power as weight
    from baskets
    cross join range(40) as powers (power)
    where len(baskets.item_nos) >= {{ size }} and (baskets.weight >> powers.power) % 2 = 1
),

numbered as (
    select
        *, row_number() over (partition by weight order by list_sort(item_nos)[:2]) - 1 as place
    from shares
),

members as (
    select unnest(item_nos) as item_no, weight, place from numbered
)

select
    item_no,
    weight,
    place // {{ bits }} * 64 + bit_count(weight - 1) as slot,
    bitstring_agg(place % {{ bits }}, 0, {{ bits - 1 }}) as word
from members
where item_no in (select unnest(frequent.item_nos) from frequent)
group by all
