-- What each visitor did in all, and how many visitors share its address.
with totals as (
    select
        visitor,
        address_key,
        has_agent,
        count(*) as requests,
        count(page) as views,
        count(referrer_key) as referred,
        count(*) filter (where outcome = 'asset' and purpose is null) as assets,
        count(*) filter (where purpose = 'robots') as robots,
        count(*) filter (where purpose = 'feed') as feeds,
        count(*) filter (where purpose in ('wordpress', 'discovery')) as wordpress,
        count(*) filter (where purpose = 'discovery') as discovery,
        count(*) filter (where purpose in ('wordpress', 'discovery', 'login') and posts) as logins,
        count(*) filter (where outcome is null and purpose is null) as ordinary_views,
        count(*) filter (where purpose = 'probe') as probes,
        count(*) filter (where outcome = 'error' and not is_asset) as errors,
        count(forwarded_by) as forwarded,
        min(forwarded_by) as forwarded_by
    from hits
    where outcome is null or outcome in ('error', 'other method', 'asset', 'directory')
    group by all
)

select
    *,
    if(address_key is null, 1, count(*) over (partition by address_key)) as neighbours,
    neighbours >= 5 or not has_agent as may_be_many
from totals
