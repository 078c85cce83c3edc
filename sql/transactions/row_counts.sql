-- Where an event table's rows went.
select outcome, null::varchar as reason, count(*) as lines
from usable_rows
where outcome is not null
group by outcome
union all
select coalesce(outcome, 'event'), null, count(*)
from screened
group by all
