-- The gaps at which a page follows a trigger by itself. A NULL trigger stands for any.
-- Shares are judged by their lower confidence bound (Wilson's), so a few quick clicks prove nothing.
{% macro at_least(share, hits, total) -%}
({{ hits | safe }} + 2 - 2 * sqrt({{ hits | safe }} * (1 - {{ hits | safe }} / {{ total | safe }}) + 1))
/ ({{ total | safe }} + 4) >= {{ share }}
{%- endmacro %}
-- A fixed delay falls into two neighbouring seconds.
with second_pairs as (
    select trigger_key, page_key, unnest([gap, gap - 1]) as beat, requests from gap_counts
),

beats as (
    select trigger_key, page_key, beat, sum(requests) as on_beat
    from second_pairs
    where beat between 2 and 119
    group by trigger_key, page_key, beat
    having on_beat >= 14
    qualify
        row_number() over (partition by trigger_key, page_key order by on_beat desc, beat desc) = 1
),

tested as (
    select
        edges.*,
        beats.beat,
        coalesce(beats.on_beat, 0) as on_beat,
        pages.is_referrer,
        if(edges.trigger_key is null, pages.requests, edges.requests) as chances,
        greatest(triggers.requests, edges.requests) as trigger_requests
    from edges
    inner join pages on edges.page_key = pages.page_key
    left join pages as triggers on edges.trigger_key = triggers.page_key
    left join beats
        on
            edges.trigger_key is not distinct from beats.trigger_key
            and edges.page_key = beats.page_key
),

verdicts as materialized (
    select
        trigger_key,
        page_key,
        beat,
        {{ at_least(0.5, 'within_1', 'chances') }} as instant,
        {{ at_least(0.75, 'within_3', 'chances') }} as quick,
        chances >= 20 and {{ at_least(0.7, 'on_beat', 'chances') }} as regular,
        trigger_key is not null
        and {{ at_least(0.4, 'redirected', 'trigger_requests') }} as redirect,
        -- Nearly every view of the trigger brings it, it leads nowhere, and visitors go on from
        -- the trigger: an embedded request, even from a slow server.
        trigger_key is not null and not is_referrer and passed_by * 5 >= requests
        and {{ at_least(0.75, 'referred', 'trigger_requests') }} as dead_end
    from tested
),

-- Times that are not a person's clock, such as invoice times or positions, are no evidence.
clock as (
    select
        (select bool_or(pages.has_seconds) from pages)
        {% if not from_log %}
        and (
            select sum(edges.within_3) <= 0.9 * sum(edges.requests)
            from edges
            where edges.trigger_key is null
        )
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
        case
            when verdicts.regular and clock.shows_rhythm and clock.shows_speed then verdicts.beat
        end as beat,
        verdicts.redirect
    from verdicts
    cross join clock
)

select * from limits
where longest_gap is not null or beat is not null or redirect
