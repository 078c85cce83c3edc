-- Events without times, in the form in which they are stored.
select transaction_id, item from events
