-- The times of the input, as written.
select time::varchar as time from cells where time is not null
