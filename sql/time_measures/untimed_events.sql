-- How many events have no time.
select count(*) - count(ts) from events
