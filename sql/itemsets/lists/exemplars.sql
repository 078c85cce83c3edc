-- One transaction for each distinct basket of frequent items, weighted by how many there are.
-- A basket is known by the sum of its items' signatures, which needs no list and no sorting.
-- Taking the lowest id lets the next scan stop where no new basket occurs.
with signed as (
    select events.transaction_id, sum(items.signature) as signature
    from events
    inner join items on events.item = items.item
    group by events.transaction_id
),

merged as (
    select min(transaction_id) as transaction_id, count(*) as weight
    from signed
    group by signature
)

select row_number() over () as basket, transaction_id, weight from merged
