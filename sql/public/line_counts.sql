-- Where the lines of the mined inputs went. They add up to all lines.
select
    outcome, -- Page view, asset, bot, error, rejected, comment and so on.
    sum(lines)::bigint as lines -- How many lines.
from minedb_line_counts
group by outcome
order by lines desc, outcome asc
