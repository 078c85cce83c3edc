-- How often each item occurs. Repeats are included, so this is a ceiling on its count.
select item, count(*) as occurrences
from events
where item is not null
group by item
