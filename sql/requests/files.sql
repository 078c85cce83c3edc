-- The files that were loaded whole, with the lines that each uses of each piece.
select digest, any_value(lines), list([piece, span_start, span_stop])
from stored_files
group by digest
