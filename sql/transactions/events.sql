-- What the miner reads: each page view, and each search word, under its transaction.
-- With --split, a transaction is one record of a session, such as `12:0` for the first of 12.
with occurrences as (
    select session_id, page as item, ts, action from page_views
    {% if keywords %}
    union all
    select session_id, item, ts, null from keywords
    {% endif %}
)

select
    {% if split %}
    session_id || ':' || coalesce(
        (epoch_us(ts) - min(epoch_us(ts)) over (partition by session_id)) // {{ split }}, 0
    ) as transaction_id,
    {% else %}
    session_id as transaction_id,
    {% endif %}
    item,
    ts,
    action
from occurrences
