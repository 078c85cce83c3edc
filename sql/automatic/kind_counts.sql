-- The automatic requests of each page, by kind, trigger and gap, and its repeats.
select
    page_key,
    automatic as kind,
    trigger_key,
    gap,
    count(*) as requests,
    count_if(redirected)::bigint as redirected,
    count_if(referred)::bigint as referred
from unasked
group by all
