-- Where all lines of the inputs went, with those that are copies or were forgotten.
with counted as (
    select outcome, reason, lines from partial_line_counts
    {% if lines is not none %}
    union all
    select 'duplicate', null, {{ lines - distinct_lines }}
    union all
    select 'forgotten', null, {{ distinct_lines }} - coalesce(sum(lines), 0)
    from partial_line_counts
    {% endif %}
)

select outcome, reason, sum(lines)::bigint as lines
from counted
group by all
having sum(lines) > 0
