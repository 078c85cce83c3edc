-- Each view with its trigger, the request that may have caused it: a redirect just before it, else
-- its referrer among the last three views, else the view before. `gap` is the whole seconds since,
-- less the time that the server took.
with ranked as (
    select
        visits.*,
        pages.page_key,
        pages.is_referrer,
        pages.lateness,
        epoch_us(visits.ts) / 1e6 as second
    from visits
    left join pages on visits.page = pages.page
),

ordered as (
    select
        *,
        row_number() over session as place,
        {% for n in (1, 2, 3) %}
        lag(page_key, {{ n }}) over session as page_{{ n }},
        lag(path_key, {{ n }}) over session as path_{{ n }},
        lag(second, {{ n }}) over session as second_{{ n }},
        {% endfor %}
        lag(referrer_key) over session as referrer_1,
        lag(seconds_taken) over session as taken_1,
        lag(redirects) over session as redirects_1,
        lag(posts and (redirects or lateness <= 0)) over session as submits_1,
        lead(referrer_key) over session as next_referrer
    from ranked
    window session as (
        partition by session_id order by second, not redirects, not is_referrer, lateness, line_id
    )
),

triggered as (
    select
        *,
        coalesce(
            redirects_1 and (referrer_key is null or referrer_key in (referrer_1, path_1)), false
        ) as redirected,
        case
            when redirected or page_key = page_1 or referrer_key = path_1 then 1
            when referrer_key = path_2 then 2
            when referrer_key = path_3 then 3
            else 1
        end as back
    from ordered
)

select
    line_id,
    session_id,
    visitor_id,
    ts,
    page,
    page_key,
    place,
    redirected,
    case back when 1 then page_1 when 2 then page_2 else page_3 end as trigger_key,
    floor(greatest(
        second - case back when 1 then second_1 when 2 then second_2 else second_3 end
        - coalesce(greatest(seconds_taken, taken_1), 0),
        second * 0 + second_1 * 0
    ))::bigint as gap,
    back = 1 and coalesce(submits_1, false) as submitted,
    coalesce(referrer_key in (path_1, path_2, path_3), false) as referred,
    coalesce(next_referrer = referrer_key and not redirects, false) as passed_by
from triggered
