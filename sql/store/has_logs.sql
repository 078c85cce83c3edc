-- Whether any log is stored.
select count(*) > 0 from stored_pieces
