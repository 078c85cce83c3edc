-- The gaps at which a page follows a trigger by itself. A NULL trigger stands for any: it finds a
-- request that is embedded in many pages, each too rare to show it.
-- Shares are judged by their lower confidence bound (Wilson's), so a few quick clicks prove nothing.
{% macro at_least(share, hits, total) -%}
({{ hits | safe }} + 2 - 2 * sqrt({{ hits | safe }} * (1 - {{ hits | safe }} / {{ total | safe }}) + 1))
/ ({{ total | safe }} + 4) >= {{ share }}
{%- endmacro %}
with by_gap as (
    select
        trigger_key,
        page_key,
        gap,
        sum(requests) as requests,
        sum(redirected) as redirected,
        sum(referred) as referred,
        sum(passed_by) as passed_by
    from gap_counts
    group by grouping sets ((trigger_key, page_key, gap), (page_key, gap))
),

-- A fixed delay falls into one of two neighbouring seconds.
beats as (
    select
        *,
        sum(requests) over (
            partition by trigger_key, page_key order by gap range between current row and 1 following
        ) as on_beat
    from by_gap
),

edges as (
    select
        trigger_key,
        page_key,
        sum(requests) as requests,
        coalesce(sum(requests) filter (where gap <= 1), 0) as within_1,
        coalesce(sum(requests) filter (where gap <= 3), 0) as within_3,
        coalesce(sum(redirected) filter (where gap <= 60), 0) as redirected,
        coalesce(sum(referred) filter (where gap <= 15), 0) as referred,
        sum(passed_by) as passed_by,
        coalesce(max(on_beat) filter (where gap between 2 and 119), 0) as on_beat,
        arg_max(gap, on_beat * 128 + gap) filter (where gap between 2 and 119) as beat
    from beats
    group by all
),

tested as (
    select
        edges.*,
        pages.is_referrer,
        if(edges.trigger_key is null, pages.requests, edges.requests) as chances,
        greatest(triggers.requests, edges.requests) as trigger_requests
    from edges
    inner join pages on edges.page_key = pages.page_key
    left join pages as triggers on edges.trigger_key = triggers.page_key
),

verdicts as materialized (
    select
        trigger_key,
        page_key,
        beat,
        {{ at_least(0.5, 'within_1', 'chances') }} as instant,
        {{ at_least(0.75, 'within_3', 'chances') }} as quick,
        chances >= 20 and {{ at_least(0.7, 'on_beat', 'chances') }} as regular,
        trigger_key is not null and {{ at_least(0.4, 'redirected', 'trigger_requests') }} as redirect,
        -- Nearly every view of the trigger brings it, it leads nowhere, and visitors go on from
        -- the trigger: an embedded request, even from a slow server.
        trigger_key is not null and not is_referrer and passed_by * 5 >= requests
        and {{ at_least(0.75, 'referred', 'trigger_requests') }} as dead_end
    from tested
),

-- Times that are not a person's clock, such as invoice times or positions, are no evidence.
clock as (
    select
        (select not bool_and(pages.whole_minutes) from pages)
        {% if not from_log %}
        and (select sum(edges.within_3) <= 0.9 * sum(edges.requests) from edges)
        {% endif %}
        as shows_speed,
        (select count(*) from verdicts where verdicts.regular and verdicts.trigger_key is null) * 2
        <= (select count(*) from pages where pages.requests >= 20) as shows_rhythm
),

limits as (
    select
        verdicts.trigger_key,
        verdicts.page_key,
        case
            when not clock.shows_speed then null
            when verdicts.dead_end then 30
            when verdicts.quick and not verdicts.instant then 5
            when verdicts.instant then 3
        end as longest_gap,
        case when verdicts.regular and clock.shows_rhythm and clock.shows_speed then verdicts.beat end as beat,
        verdicts.redirect
    from verdicts
    cross join clock
)

select * from limits
where longest_gap is not null or beat is not null or redirect
