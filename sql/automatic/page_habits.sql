-- For each page: how often it comes just after another request, and how often just before one.
with spaced as (
    select
        session_id,
        ts,
        hash(page) as page_key,
        epoch_us(ts) - lag(epoch_us(ts)) over session as since,
        lead(epoch_us(ts)) over session - epoch_us(ts) as until
    from visits
    window session as (partition by session_id order by epoch_us(ts))
),

close_views as materialized (
    select * from spaced where least(since, until) <= 1000000
),

-- Views at one instant have no order, so they share their neighbours.
instants as (
    select
        session_id,
        ts,
        bool_or(since between 1 and 1000000) as follows,
        bool_or(until between 1 and 1000000) as precedes
    from close_views
    where since between 1 and 1000000 or until between 1 and 1000000
    group by session_id, ts
),

habits as (
    select
        close_views.page_key,
        count_if(instants.follows)::bigint as follows,
        count_if(instants.precedes)::bigint as precedes
    from close_views
    inner join instants
        on close_views.session_id = instants.session_id and close_views.ts = instants.ts
    group by close_views.page_key
),

referrals as (
    select referrer_key, count(*) as referrals from visits group by referrer_key
),

paths as (
    select page, path_key, count(*) as requests, max(epoch_us(ts) % 60000000 <> 0) as has_seconds
    from visits
    where ts is not null
    group by page, path_key
),

pages as (
    select
        paths.page,
        sum(paths.requests)::bigint as requests,
        max(paths.has_seconds) as has_seconds,
        coalesce(sum(referrals.referrals), 0)::bigint as referrals
    from paths
    left join referrals on paths.path_key = referrals.referrer_key
    group by paths.page
)

select pages.*, coalesce(habits.follows, 0) as follows, coalesce(habits.precedes, 0) as precedes
from pages
left join habits on hash(pages.page) = habits.page_key
