-- The stored lines of this run's inputs.
with ranges as (
    select
        spans.piece,
        stored_pieces.first_line + spans.span_start as first_line,
        stored_pieces.first_line + spans.span_stop - 1 as last_line
    from spans
    inner join stored_pieces on spans.piece = stored_pieces.piece
)

select stored_lines.*, (stored_lines.piece::bigint << 40) + stored_lines.line as line_id
from stored_lines
inner join ranges on stored_lines.piece = ranges.piece
where stored_lines.line between ranges.first_line and ranges.last_line
