-- The first time that could not be read, in a row that is not ignored anyway.
select unreadable
from input_rows
where unreadable is not null and owner is not null and item is not null
order by line_id
limit 1
