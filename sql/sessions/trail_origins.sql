-- Points each view at its origin's origin, halving the way to the start of its trail.
select trail_links.line_id, origins.origin, origins.origin <> trail_links.origin as moved
from trail_links
inner join trail_links as origins on trail_links.origin = origins.line_id
