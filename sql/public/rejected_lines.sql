-- Every stored line that is neither a request nor a comment.
select
    pieces.file, -- The file in which the line was first seen.
    lines.line, -- Its line number there.
    lines.reason, -- Why it is no request.
    lines.text -- Its first 10,000 characters; NULL with --hash-key.
from minedb_lines as lines
inner join minedb_pieces as pieces on lines.piece = pieces.piece
where lines.reason <> 'comment'
