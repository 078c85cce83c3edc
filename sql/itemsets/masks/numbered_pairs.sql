-- The frequent pairs, each with a bit that no other pair with the same first item has.
select
    * replace (
        1::ubigint << (row_number() over (partition by parent order by item_no) - 1)::ubigint
            as item_bit
    )
from frequent
