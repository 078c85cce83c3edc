-- The sample: heavy rows with their own weight, and light rows weighted to stand for all others.
-- It depends on neither the order of rows nor the shards. If all rows fit, it is the whole matrix.
with totals as (
    select
        row_key,
        any_value(ones) as ones,
        sum(weight) as weight,
        sum(weight) * {{ heavy }} >= {{ transactions }} as is_heavy,
        row_number() over (order by row_key) <= {{ size }} as is_drawn
    from nominated_rows
    group by row_key
)

select
    row_key,
    ones,
    if(is_heavy, weight, round(
        weight * ({{ transactions }} - sum(if(is_heavy, weight, 0)) over ())
        / sum(if(is_heavy, 0, weight)) over ()
    ))::bigint as weight
from totals
where is_heavy or is_drawn
