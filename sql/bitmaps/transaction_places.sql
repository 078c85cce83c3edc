-- Gives each transaction its place in the bitmaps: word `place >> 6`, bit `place & 63`.
with ids as (
    select distinct transaction_id from events
)

select transaction_id, row_number() over () - 1 as place from ids
