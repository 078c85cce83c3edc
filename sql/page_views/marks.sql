-- The lines that are no page views, each with what became of it. Cleaning marks, and never deletes.
with suspected as (
    select
        hits.line_id,
        hits.outcome,
        case
            when hits.outcome = 'bot' then 'declared'
            when
                hits.outcome is null
                or hits.outcome in ('error', 'other method', 'asset', 'directory')
                then bots.reason
        end as reason
    from hits
    left join bots on hits.visitor = bots.visitor
)

select line_id, case when reason is null then outcome::varchar else 'bot' end as outcome, reason
from suspected
where outcome is not null or reason is not null
union all
select line_id, outcome, null from screened where outcome is not null
