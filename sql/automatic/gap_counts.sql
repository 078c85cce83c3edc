-- How often each gap of up to two minutes occurs, for the edges that could show a fixed delay.
with common_edges as (
    select trigger_key, page_key from edges where requests >= 14
)

select steps.trigger_key, steps.page_key, steps.gap, count(*) as requests
from steps
semi join common_edges
    on steps.trigger_key = common_edges.trigger_key and steps.page_key = common_edges.page_key
where steps.gap between 2 and 120
group by all
union all
select null, page_key, gap, count(*)
from steps
where gap between 2 and 120
group by page_key, gap
