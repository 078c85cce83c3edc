-- Each distinct basket as a list of its frequent items. Searching a short list for repeats is quicker
-- than hashing it.
{% from 'shared/planner.sql' import after_join, streamed %}
with lists as (
    select
        exemplars.basket,
        exemplars.weight,
        list({{ after_join('items.item_no', 'exemplars.basket') }}) as item_nos
    from {{ streamed('events') }}
    inner join exemplars on events.transaction_id = exemplars.transaction_id
    inner join items on events.item = items.item
    group by all
)

select
    basket,
    weight,
    if(
        len(item_nos) > 50,
        list_distinct(item_nos),
        list_filter(item_nos, lambda n, i: list_position(item_nos, n) = i) -- noqa: PRS,LT01
    ) as item_nos
from lists
