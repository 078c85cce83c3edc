-- Every stored line that is neither a request nor a comment.
{% from 'shared/lines.sql' import all_lines %}
with lines as (
    {{ all_lines() }}
)

select
    file, -- The file in which the line was first seen.
    line, -- Its line number there.
    reason, -- Why it is no request.
    text -- Its first 10,000 characters; NULL with --hash-key.
from lines
where reason <> 'comment'
