-- The digests of one piece's lines, eight bytes each.
select digests from stored_pieces where piece = {{ piece }}
