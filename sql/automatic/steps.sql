-- Each view after the first of its session, with its trigger, the request that may have caused it:
-- a redirect just before it, else its referrer among the last three views, else the view before.
-- `gap` is the whole seconds since, less the time that the server took.
{% macro in_logs(neighbour) -%}
{% if from_log %}{{ neighbour | safe }} over session{% else %}null{% endif %}
{%- endmacro %}
with ranked as (
    select
        visits.*,
        hash(visits.page) as page_key,
        epoch_us(visits.ts) / 1e6 as second,
        coalesce(pages.lateness, 0) as lateness,
        (not visits.redirects)::tinyint * 8 + (pages.is_referrer is not true)::tinyint * 4
        + coalesce(pages.lateness, 0) as tie_rank
    from visits
    left join pages on visits.page = pages.page and (pages.is_referrer or pages.lateness <> 0)
    where visits.ts is not null
),

ordered as (
    select
        *,
        row_number() over session as place,
        lag(line_id) over session as previous_line,
        lag(page_key) over session as page_1,
        lag(second) over session as second_1,
        {{ in_logs('lag(path_key)') }} as path_1,
        {% for n in (2, 3) %}
        {{ in_logs('lag(page_key, %d)' % n) }} as page_{{ n }},
        {{ in_logs('lag(second, %d)' % n) }} as second_{{ n }},
        {{ in_logs('lag(path_key, %d)' % n) }} as path_{{ n }},
        {% endfor %}
        {{ in_logs('lag(referrer_key)') }} as referrer_1,
        {{ in_logs('lag(seconds_taken)') }} as taken_1,
        {{ in_logs('lag(redirects)') }} as redirects_1,
        {{ in_logs('lag(posts and (redirects or lateness <= 0))') }} as submits_1,
        {{ in_logs('lead(referrer_key)') }} as next_referrer
    from ranked
    window session as (partition by session_id order by second, tie_rank, line_id)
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
    where place > 1
)

select
    line_id,
    previous_line,
    session_id,
    place::integer as place,
    page_key,
    redirected,
    case back when 1 then page_1 when 2 then page_2 else page_3 end as trigger_key,
    floor(least(greatest(
        second - case back when 1 then second_1 when 2 then second_2 else second_3 end
        - coalesce(greatest(seconds_taken, taken_1), 0),
        0
    ), 200))::smallint as gap,
    back = 1 and coalesce(submits_1, false) as submitted,
    coalesce(referrer_key in (path_1, path_2, path_3), false) as referred,
    coalesce(next_referrer = referrer_key and not redirects, false) as passed_by
from triggered
