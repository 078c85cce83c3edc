-- Each item's baskets as a bitmap, 64 baskets to a word, without the empty words.
-- The baskets of a word have equal weight, which is the upper half of the word's slot.
-- Similar baskets sit side by side, so that words are full and few.
with numbered as (
    select
        item_nos,
        weight,
        row_number() over (partition by weight order by list_sort(item_nos)[:2]) - 1 as place
    from baskets
    where len(item_nos) > 2
),

members as (
    select
        unnest(item_nos) as item_no,
        (weight << 32) + (place >> 6) as slot,
        1::ubigint << (place & 63)::ubigint as basket_bit
    from numbered
)

select hash(item_no) as itemset, item_no, slot, bit_or(basket_bit) as word
from members
where item_no in (select unnest(frequent.item_nos) from frequent)
group by item_no, slot
