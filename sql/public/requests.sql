-- Every parsed request of every stored log, mined or not.
select
    lines.ts, -- When it was logged, in UTC.
    lines.client, -- The visitor's address: a forwarded one where the line has a public one.
    lines.agent, -- The User-Agent header.
    lines.host, -- The virtual host, in lower case, if the log names it.
    lines.method, -- The method; NULL if the request field was junk.
    lines.path, -- The URL's path, as logged.
    lines.query, -- The query string, without its question mark.
    lines.status, -- The status of the response.
    lines.bytes, -- The size of the response.
    lines.referrer, -- The Referer header.
    lines.user_name, -- The authenticated user.
    lines.proxy, -- The connection's address, if the client is a forwarded one.
    lines.seconds_taken, -- How long the server took, if the log says.
    pieces.file, -- The file in which the line was first seen.
    lines.line, -- Its line number there.
    (lines.piece::bigint << 40) + lines.line as request_id -- Identifies it in this database.
from minedb_lines as lines
inner join minedb_pieces as pieces on lines.piece = pieces.piece
where lines.reason is null
