-- The requests of the mined inputs, each with what cleaning made of it.
select
    requests.*,
    marks.outcome, -- As in line_counts.
    marks.reason -- For a bot: declared, or the behaviour that gave it away.
from requests
inner join minedb_marks as marks on requests.request_id = marks.line_id
