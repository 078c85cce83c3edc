-- Visitors that behave as only machines do, each with the reason.
-- Signs of a browser clear a visitor; their absence, which a cache or a CDN causes, proves nothing.
-- A visitor who may be many people (a shared address, or no agent) needs stronger evidence.
with unlike_browsers as (
    select *
    from visitors
    where assets * 10 <= views and referred * 2 <= views
),

busy_views as materialized (
    select hits.visitor, hits.page, epoch(hits.ts) as second
    from hits
    semi join unlike_browsers
        on hits.visitor = unlike_browsers.visitor and unlike_browsers.views >= 10
    where hits.outcome is null
),

gaps as (
    select
        visitor, page, second - lag(second) over (partition by visitor, page order by second) as gap
    from busy_views
),

rhythms as (
    select visitor, page, count(*) as views, quantile_disc(gap, [0.2, 0.8]) as usual_gaps
    from gaps
    group by all
),

habits as (
    select
        visitor,
        count(*) as pages,
        bool_and(
            views >= 5 and usual_gaps[1] >= 5 and usual_gaps[2] <= usual_gaps[1] * 1.2 + 1
        ) as polls
    from rhythms
    group by visitor
),

minutes as (
    select
        visitor, count(*) as views, count(distinct floor(second)) as seconds, min(second) as second
    from busy_views
    group by visitor, floor(second / 60)
),

hours as (
    select
        visitor,
        sum(views) as views,
        bool_or(views >= 30 and seconds >= 10 or views >= 100) as races
    from minutes
    group by visitor, floor(second / 3600)
),

rates as (
    select visitor, bool_or(races or views >= 300) as inhuman from hours group by visitor
),

reasons as (
    select
        visitors.visitor,
        case
            when
                visitors.logins >= 10 and visitors.logins * 2 >= visitors.views
                and (
                    not visitors.may_be_many
                    or (visitors.ordinary_views + visitors.assets) * 10 <= visitors.logins
                )
                then 'login hammering'
            when visitors.wordpress > 0 and visitors.ordinary_views + visitors.assets = 0
                then 'login hammering'
            when
                visitors.feeds > 0
                and visitors.ordinary_views * 10 <= visitors.feeds
                and visitors.assets * 10 <= visitors.feeds
                and (visitors.referred * 2 <= visitors.views or visitors.feeds >= 10)
                then 'feed poller'
            -- Pages link to these files for programs, and no browser fetches them.
            when visitors.discovery > 0 and not visitors.may_be_many
                then 'link follower'
            when
                visitors.probes >= 10 and visitors.errors * 2 > visitors.requests
                and not visitors.may_be_many
                then 'scanner'
            when unlike_browsers.visitor is null then null
            when habits.polls then 'poller'
            when visitors.may_be_many and habits.pages < 0.5 * visitors.views then null
            when visitors.robots > 0 then 'robots.txt reader'
            when visitors.wordpress >= 3 and visitors.wordpress * 2 >= visitors.views
                then 'login hammering'
            when visitors.wordpress > 0 and visitors.logins = 0 then 'scanner'
            when
                visitors.probes > visitors.referred
                or visitors.errors >= 10 and visitors.errors * 2 > visitors.requests
                then 'scanner'
            when rates.inhuman then 'inhuman rate'
        end as reason
    from visitors
    left join unlike_browsers on visitors.visitor = unlike_browsers.visitor
    left join habits on visitors.visitor = habits.visitor
    left join rates on visitors.visitor = rates.visitor
)

select visitor, min(reason) as reason from reasons where reason is not null group by visitor
