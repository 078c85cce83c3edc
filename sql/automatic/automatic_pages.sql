-- The pages that are requested automatically at least half of the time, with the evidence.
with recursive named as (
    select kind_counts.*, pages.page
    from kind_counts
    inner join pages on kind_counts.page_key = pages.page_key
),

unasked as (
    select * from named where kind <> 'repeat'
),

totals as (
    select
        page,
        sum(requests)::bigint as automatic_requests,
        sum(redirected)::bigint as after_redirect,
        sum(referred)::bigint as referred_by_trigger,
        count(distinct trigger_key) as triggers,
        sum(gap * requests) / sum(requests) as mean_delay,
        max(gap) as longest_delay
    from unasked
    group by page
),

kinds as (
    select page, kind
    from unasked
    group by page, kind
    qualify row_number() over (partition by page order by sum(requests) desc, kind) = 1
),

main_triggers as (
    select unasked.page, pages.page::varchar as main_trigger
    from unasked
    inner join pages on unasked.trigger_key = pages.page_key
    group by unasked.page, pages.page
    qualify row_number() over (
        partition by unasked.page order by sum(unasked.requests) desc, pages.page
    ) = 1
),

repeats as (
    select page, sum(requests)::bigint as requests from named where kind = 'repeat' group by page
),

found as materialized (
    select
        totals.page::varchar as page,
        kinds.kind,
        pages.requests - coalesce(repeats.requests, 0) as requests,
        totals.* exclude (page),
        main_triggers.main_trigger
    from totals
    inner join pages on totals.page = pages.page
    inner join kinds on totals.page = kinds.page
    inner join main_triggers on totals.page = main_triggers.page
    left join repeats on totals.page = repeats.page
    where
        totals.automatic_requests
        >= greatest(2, (pages.requests - coalesce(repeats.requests, 0)) / 2)
),

-- Back along redirects, to the page that the person asked for.
origins as (
    select page, main_trigger as origin, 1 as hops from found where kind <> 'embedded request'
    union all
    select origins.page, found.main_trigger, origins.hops + 1
    from origins
    inner join found on origins.origin = found.page
    where found.kind <> 'embedded request' and origins.hops < 10
),

asked as (
    select page, arg_max(origin, hops) as asked_for from origins group by page
)

select found.*, asked.asked_for
from found
left join asked on found.page = asked.page
