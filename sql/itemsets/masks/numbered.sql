-- The frequent itemsets, each with a bit that none of its siblings has.
select
    * replace (
        1::ubigint << (row_number() over (partition by parent order by item_no) - 1)::ubigint
            as item_bit
    )
from frequent
