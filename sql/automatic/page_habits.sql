-- For each page: how often it comes just after another request, and how often just before one.
with neighbours as (
    select
        page,
        path_key,
        ts,
        min(ts) over nearby < ts as follows,
        max(ts) over nearby > ts as precedes
    from visits
    where ts is not null
    window nearby as (
        partition by session_id order by epoch_us(ts)
        range between 1000000 preceding and 1000000 following
    )
),

referrals as (
    select referrer_key, count(*) as referrals from visits group by referrer_key
),

paths as (
    select
        page,
        path_key,
        count(*) as requests,
        count_if(follows)::bigint as follows,
        count_if(precedes)::bigint as precedes,
        bool_and(epoch_us(ts) % 60000000 = 0) as whole_minutes
    from neighbours
    group by all
)

select paths.* exclude (path_key), coalesce(referrals.referrals, 0) as referrals
from paths
left join referrals on paths.path_key = referrals.referrer_key
