-- The events of a run, read from a stored table that holds them already.
{% if timed %}
select session_id as transaction_id, page as item, ts, action from minedb_page_views
{% else %}
select owner as transaction_id, item, null::timestamp as ts, null::bigint as action
from minedb_baskets
where owner is not null and item is not null
{% endif %}
