-- What each visitor did in all, and how many visitors share its address.
with totals as (
    select
        visitor,
        address_key,
        has_agent,
        count(*) as requests,
        count(page) as views,
        count(referrer_key) as referred,
        count_if(outcome = 'asset' and purpose is null) as assets,
        count_if(purpose = 'robots') as robots,
        count_if(purpose = 'feed') as feeds,
        count_if(purpose = 'wordpress') as wordpress,
        count_if(purpose in ('wordpress', 'login') and posts) as logins,
        count_if(outcome is null and purpose is null) as ordinary_views,
        count(forwarded_by) as forwarded,
        min(forwarded_by) as forwarded_by
    from hits
    where outcome is null or outcome in ('error', 'other method', 'asset', 'directory')
    group by all
)

select
    *,
    if(address_key is null, 1, count(*) over (partition by address_key)) as neighbours
from totals
