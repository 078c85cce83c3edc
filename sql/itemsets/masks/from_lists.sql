-- The first projection as masks, once no prefix has more than 64 items that may follow it.
{% from 'shared/planner.sql' import after_join %}
with masks as (
    select
        prefix, first_no, basket, weight, bit_or({{ after_join('item_bit', 'first_no') }}) as rest
    from held
    group by all
)

select xor(prefix, hash(first_no)) as itemset, rest, sum(weight)::bigint as weight
from masks
where bit_count(rest) > 1
group by prefix, first_no, rest
