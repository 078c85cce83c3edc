-- The page views that were mined.
select
    session_id, -- The session.
    ts, -- When, in UTC.
    page::varchar as page, -- The path, with the host in front if the input has several.
    automatic, -- How the browser came to request it unasked; NULL if the person did.
    line_id as request_id -- For a log, the row of requests; for a table, the row's number.
from minedb_page_views
