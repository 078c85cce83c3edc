-- Any number of items: each transaction as a sorted list, with equal lists merged into a weight.
-- Most lists are equal before they are sorted, so merging twice is quicker than once.
with lists as (
    select list(items.item_no) as item_nos
    from events
    inner join items on events.item = items.item
    group by events.transaction_id
),

merged as (
    select list_sort(item_nos) as sorted, count(*) as weight from lists group by item_nos
)

select
    list_filter(sorted, lambda n, i: n is distinct from sorted[i - 1]) as item_nos, -- noqa: PRS
    sum(weight)::bigint as weight
from merged
group by all
