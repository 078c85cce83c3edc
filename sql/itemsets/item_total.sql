-- How many items are numbered.
select count(*) from items
