-- Stands for `judged` where there are no times, or evidence is not asked for.
select line_id, session_id, visitor_id, ts, page, null::varchar as automatic, null::bigint as action
from visits
