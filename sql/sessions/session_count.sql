-- How many sessions are mined.
select count(distinct session_id) from page_views
