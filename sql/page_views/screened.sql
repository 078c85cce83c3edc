-- Each view with the reason why it is left out after sessions were cut, if there is one.
-- Leaving a view out at this point cannot split a session.
with narrowed as (
    select
        *,
        case
            when regexp_matches(page::varchar, {{ exclude }}) then 'excluded'
            when {{ drop_automatic }} and automatic is not null then 'automatic'
        end as outcome
    from judged
)

{% if min_pages > 1 %}
select
    * replace (
        case
            when outcome is not null then outcome
            when
                count(distinct page) filter (where outcome is null) over (partition by session_id)
                < {{ min_pages }} then 'short session'
        end as outcome
    )
from narrowed
{% else %}
select * from narrowed
{% endif %}
