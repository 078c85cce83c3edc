-- Why requests were marked as a bot's.
select
    reason, -- Declared, or the behaviour that gave it away.
    lines as requests -- How many requests.
from minedb_line_counts
where outcome = 'bot'
order by lines desc, reason asc
