-- The lines that one task parsed, with ids that no other task gives.
with files as (
    select piece, file, {{ first_piece }} + dense_rank() over (order by file) - 1 as file_no
    from stored_pieces
)

select stored_lines.*, files.file, (files.file_no << 40) + stored_lines.line as line_id
from stored_lines
inner join files on stored_lines.piece = files.piece
