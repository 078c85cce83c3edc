-- Every parsed request of every stored log, mined or not.
{% from 'shared/lines.sql' import all_lines %}
with lines as (
    {{ all_lines() }}
)

select
    ts, -- When it was logged, in UTC.
    client, -- The visitor's address: a forwarded one where the line has a public one.
    agent, -- The User-Agent header.
    host, -- The virtual host, in lower case, if the log names it.
    method, -- The method; NULL if the request field was junk.
    path, -- The URL's path, as logged.
    query, -- The query string, without its question mark.
    status, -- The status of the response.
    bytes, -- The size of the response.
    referrer, -- The Referer header.
    user_name, -- The authenticated user.
    proxy, -- The connection's address, if the client is a forwarded one.
    seconds_taken, -- How long the server took, if the log says.
    file, -- The file in which the line was first seen.
    line, -- Its line number there.
    line_id as request_id -- Identifies it in this database.
from lines
where reason is null
