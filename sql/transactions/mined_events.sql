-- The events in the form in which they are mined and stored.
select transaction_id, item, ts from all_events
