-- How often each gap of up to two minutes occurs, for the edges that could show a fixed delay.
-- Such a delay puts seven requests in ten into two neighbouring seconds, and so into two of the four
-- remainders of the gap by 4. Few edges pass that test.
with lopsided as materialized (
    select trigger_key, page_key
    from edges
    where
        requests >= 14
        and greatest(even_beats, requests - even_beats, odd_beats, requests - odd_beats)
        >= 0.7 * requests
),

gaps as not materialized (
    select trigger_key, page_key, gap
    from steps
    where gap between 2 and 120 and page_key in (select lopsided.page_key from lopsided)
)

select gaps.*, count(*) as requests
from gaps
semi join lopsided on gaps.trigger_key = lopsided.trigger_key and gaps.page_key = lopsided.page_key
group by all
union all
select null, page_key, gap, count(*)
from gaps
where page_key in (select lopsided.page_key from lopsided where lopsided.trigger_key is null)
group by page_key, gap
