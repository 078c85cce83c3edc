-- The input's rows, each with the reason why it cannot be mined, if there is one.
select
    *,
    case
        when owner is null {% if not keep_empty %}or item is null{% endif %} then 'ignored'
        {% if needs_time %}
        when ts is null then 'ignored'
        {% endif %}
        {% if since %}
        when ts is null or ts < {{ since }} then 'outside the selection'
        {% endif %}
        {% if until %}
        when ts is null or ts >= {{ until }} then 'outside the selection'
        {% endif %}
    end as outcome
from input_rows
