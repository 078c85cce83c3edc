-- How often visitors go straight from one page to another.
with steps as (
    select
        page::varchar as page,
        lead(page::varchar) over session as next_page,
        epoch(lead(ts) over session - ts) as seconds
    from minedb_page_views
    window session as (
        partition by session_id order by ts asc, automatic is not null asc, line_id asc
    )
)

select
    page, -- The page left.
    next_page, -- The page reached.
    count(*) as transitions, -- How many times.
    count(*) / sum(count(*)) over (partition by page) as share, -- Share of all moves from the page.
    median(seconds) as median_seconds -- The usual time between the two.
from steps
where page <> next_page
group by page, next_page
order by transitions desc, page asc, next_page asc
