-- Events without times, in the form in which they are stored.
select transaction_id as owner, item from events
