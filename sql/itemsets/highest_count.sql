-- The count of the most common item.
with totals as (
    select sum(count) as count from item_counts group by item
)

select coalesce(max(count), 0)::bigint from totals
