-- The stored pieces, without the digests of their lines.
select * exclude (digests, landmarks) from stored_pieces order by piece
