-- The stored lines of this run's inputs.
with last_lines as (
    select selection.piece, stored_pieces.first_line + selection.lines - 1 as last_line
    from selection
    inner join stored_pieces on selection.piece = stored_pieces.piece
)

select stored_lines.*, (stored_lines.piece::bigint << 40) + stored_lines.line as line_id
from stored_lines
inner join last_lines on stored_lines.piece = last_lines.piece
where stored_lines.line <= last_lines.last_line
