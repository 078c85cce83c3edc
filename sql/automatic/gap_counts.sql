-- How often each page follows each trigger after each gap, up to two minutes.
-- A quick second request for the same page says nothing about that page.
select
    trigger_key,
    page_key,
    least(gap, 121) as gap,
    count(*) as requests,
    count_if(redirected)::bigint as redirected,
    count_if(referred)::bigint as referred,
    count_if(passed_by)::bigint as passed_by
from steps
where gap is not null and not (trigger_key = page_key and gap <= 1)
group by all
