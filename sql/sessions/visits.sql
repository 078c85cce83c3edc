-- Each view with its session. A gap of more than the timeout starts one, whatever the order of
-- lines. Sessions are numbered in order of time.
with gaps as (
    select
        *,
        coalesce(
            epoch_us(ts) - epoch_us(lag(ts) over (partition by visitor order by ts)) > {{ timeout }},
            true
        ) as starts
    from views
),

dated as materialized (
    select *, max(case when starts then ts end) over (partition by visitor order by ts) as started
    from gaps
),

numbered as (
    select
        visitor,
        started,
        (row_number() over (order by started, visitor) - 1) * {{ shards }} + {{ shard }} + 1
            as session_id
    from dated
    where starts
),

sessions as (
    select
        *,
        {% if own_ids %}visitor{% else %}min(session_id) over (partition by visitor){% endif %} as visitor_id
    from numbered
)

select dated.* exclude (starts, started), sessions.session_id, sessions.visitor_id
from dated
inner join sessions on dated.visitor = sessions.visitor and dated.started = sessions.started
