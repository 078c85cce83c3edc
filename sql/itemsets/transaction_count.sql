-- How many transactions there are.
select count(distinct transaction_id) from events
