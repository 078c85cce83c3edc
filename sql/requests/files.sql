-- The files that were loaded whole, with the lines that each uses of each piece.
select digest, any_value(lines), list(piece order by piece), list(used_lines order by piece)
from stored_files
group by digest
