-- Each visitor's active periods, with their sessions. A period is as long as the timeout, so no
-- session ends inside one, and only the periods need sorting, not the views.
-- A gap of more than the timeout starts a session. Sessions are numbered in order of time.
with periods as (
    select visitor, period, min(ts) as first_view, max(ts) as last_view
    from dated_views
    group by visitor, period
),

gaps as (
    select
        *,
        epoch_us(first_view) - epoch_us(lag(last_view) over (partition by visitor order by period))
            as gap
    from periods
),

dated as (
    select
        visitor,
        period,
        max(case when gap is null or gap > {{ timeout }} then first_view end)
            over (partition by visitor order by period) as started
    from gaps
),

numbered as (
    select
        visitor,
        period,
        (dense_rank() over (order by started, visitor) - 1) * {{ shards }} + {{ shard }} + 1
            as session_id
    from dated
)

{% if own_ids %}
select *, visitor as visitor_id from numbered
{% else %}
select *, min(session_id) over (partition by visitor) as visitor_id from numbered
{% endif %}
