-- How many stored requests are from before a time.
select count(*) from stored_lines where reason is null and ts < {{ before }}
