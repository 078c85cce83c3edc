-- The views that the browser made unasked, each with its kind and its action.
-- An action is named by the line of its first view, the one that the person did ask for.
with evidence as (
    select
        steps.*,
        steps.redirected and (steps.gap <= 5 or steps.gap <= 60 and edge.redirect) as by_redirect,
        steps.gap <= greatest(edge.longest_gap, anywhere.longest_gap) as by_speed,
        steps.gap - edge.beat between -1 and 2
        or steps.gap - anywhere.beat between -1 and 2 as by_rhythm
    from steps
    left join patterns as edge
        on steps.trigger_key = edge.trigger_key and steps.page_key = edge.page_key
    left join patterns as anywhere
        on anywhere.trigger_key is null and steps.page_key = anywhere.page_key
),

kinds as (
    select
        *,
        case
            when trigger_key = page_key and (gap <= 1 or by_redirect) then 'repeat'
            when submitted and (by_redirect or by_speed or by_rhythm) then 'form result'
            when by_redirect then 'redirect hop'
            when by_speed or by_rhythm then 'embedded request'
        end as automatic
    from evidence
),

runs as (
    select *, place - row_number() over (partition by session_id order by place) as run
    from kinds
    where automatic is not null
)

select
    line_id,
    previous_line,
    page_key,
    automatic,
    first_value(previous_line) over (partition by session_id, run order by place) as action,
    trigger_key,
    gap,
    redirected,
    referred
from runs
