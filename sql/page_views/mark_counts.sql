-- Where the stored lines went.
select outcome, reason, count(*) as lines from marks group by all
union all
select 'page view', null, count(*) from page_views
