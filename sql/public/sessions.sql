-- The sessions that were mined.
select
    session_id, -- Numbered in order of time.
    visitor_id, -- For a log, the number of the visitor's first session.
    min(ts) as started, -- The first page view.
    max(ts) as ended, -- The last page view.
    count(*) as pages, -- Page views, with repeats.
    count(distinct page) as distinct_pages -- Page views, without repeats.
from minedb_page_views
group by session_id, visitor_id
