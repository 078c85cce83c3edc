-- Each view with its kind, if the browser made it unasked, and its action, if that has several.
with members as (
    select line_id, automatic, action from unasked
    union all
    select previous_line, null, action from unasked where previous_line = action
)

select
    visits.line_id,
    visits.session_id,
    visits.visitor_id,
    visits.ts,
    visits.page,
    members.automatic,
    members.action
from visits
left join members on visits.line_id = members.line_id
