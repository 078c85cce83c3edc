-- The most requested automatic pages, and how many there are.
select page, kind, share, main_trigger, count(*) over () as total
from automatic_pages
order by automatic_requests desc, page asc
limit {{ limit }}
