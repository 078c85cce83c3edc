-- Where an event table's rows went.
select outcome, null::varchar as reason, lines from unusable_counts
union all
select outcome, null, count(*) from screened where outcome is not null group by outcome
union all
select 'event', null, count(*) from page_views
