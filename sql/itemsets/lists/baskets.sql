-- Each distinct basket as a list of its frequent items.
{% from 'shared/planner.sql' import streamed %}
with members as (
    select distinct exemplars.basket, exemplars.weight, items.item_no
    from {{ streamed('events') }}
    inner join exemplars on events.transaction_id = exemplars.transaction_id
    inner join items on events.item = items.item
)

select basket, weight, list(item_no) as item_nos from members group by basket, weight
