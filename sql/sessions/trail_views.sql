-- The views with one visitor for each trail. A session's first trail keeps its visitor.
with trails as (
    select
        visits.*,
        trail_links.origin,
        first(trail_links.origin) over (
            partition by visits.session_id order by visits.ts, not visits.redirects, visits.line_id
        ) as first_origin
    from visits
    inner join trail_links on visits.line_id = trail_links.line_id
)

select
    * exclude (session_id, visitor_id, origin, first_origin) replace (
        if(origin = first_origin, visitor, hash(visitor, origin)) as visitor
    )
from trails
