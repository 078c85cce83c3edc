-- The first projection as masks, once no prefix has more than 64 items that may follow it.
with masks as (
    select
        prefix,
        first_no,
        basket,
        weight,
        -- This reads both sides of the join, or DuckDB would aggregate one and hash the other.
        bit_or(case when first_no > 0 then item_bit end) as rest
    from held
    group by all
)

select xor(prefix, hash(first_no)) as itemset, rest, sum(weight)::bigint as weight
from masks
where bit_count(rest) > 1
group by prefix, first_no, rest
