-- The requests of the mined inputs, each with what cleaning made of it.
with marks as (
    select line_id, outcome, reason from minedb_marks
    union all
    select line_id, 'page view', null from minedb_page_views
    where (select arg_max(minedb_runs.source, minedb_runs.run_id) from minedb_runs) = 'log'
)

select
    requests.*,
    marks.outcome, -- As in line_counts.
    marks.reason -- For a bot: declared, or the behaviour that gave it away.
from minedb_requests as requests
inner join marks on requests.request_id = marks.line_id
