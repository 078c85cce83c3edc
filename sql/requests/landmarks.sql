-- The digests of each piece's landmarks: its last line, and others at even steps back from there.
select piece, landmarks from stored_pieces
