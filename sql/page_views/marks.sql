-- What became of each line. Cleaning marks, and never deletes.
with left_out as (
    select line_id, outcome from screened where outcome is not null
),

suspected as (
    select
        hits.line_id,
        hits.outcome,
        case
            when hits.outcome = 'bot' then 'declared'
            when hits.outcome is null or hits.outcome in ('error', 'other method', 'asset', 'directory')
                then bots.reason
        end as reason
    from hits
    left join bots on hits.visitor = bots.visitor
)

select
    suspected.line_id,
    case
        when suspected.reason is not null then 'bot'
        else coalesce(suspected.outcome::varchar, left_out.outcome, 'page view')
    end as outcome,
    suspected.reason
from suspected
left join left_out on suspected.line_id = left_out.line_id
