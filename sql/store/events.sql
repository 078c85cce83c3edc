-- The events of a run, read from a stored table that holds them already.
{% if timed %}
select session_id as transaction_id, page as item, ts, action from minedb_page_views
{% else %}
select transaction_id, item, null::timestamp as ts, null::bigint as action from minedb_baskets
{% endif %}
