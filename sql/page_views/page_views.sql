-- The views that are mined.
select session_id, visitor_id, ts, page, automatic, action, line_id
from screened
where outcome is null
