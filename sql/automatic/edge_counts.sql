-- How often each page follows each trigger, and how. A NULL trigger stands for any: it finds a
-- request that is embedded in many pages, each too rare to show it.
-- A quick second request for the same page says nothing about that page.
select
    trigger_key,
    page_key,
    count(*) as requests,
    count(case when gap <= 1 then 1 end) as within_1,
    count(case when gap <= 3 then 1 end) as within_3,
    count(case when gap <= 60 and redirected then 1 end) as redirected,
    count(case when gap <= 15 and referred then 1 end) as referred,
    count(case when gap & 2 = 0 then 1 end) as even_beats,
    count(case when (gap + 1) & 2 = 0 then 1 end) as odd_beats,
    count(case when passed_by then 1 end) as passed_by
from steps
where not (trigger_key = page_key and gap <= 1)
group by grouping sets ((trigger_key, page_key), (page_key))
{% if shards == 1 %}
having count(*) >= {{ least_requests }} or trigger_key is null
{% endif %}
