-- Gives each transaction its place in the bitmaps: word `place >> 6`, bit `place & 63`.
-- Similar transactions sit side by side, so that words are full and few.
with sketches as (
    select
        events.transaction_id,
        min(needed_items.rarity) as rarest,
        bit_or(1::ubigint << (63 - needed_items.rarity % 64)::ubigint) as sketch
    from events
    inner join needed_items on events.item = needed_items.item
    group by events.transaction_id
    having count(*) >= {{ least_items }}
)

select transaction_id, row_number() over (order by rarest, sketch) - 1 as place from sketches
