-- The input's rows, read once. Their order may tell which of two events in one second came first.
select
    {% if numbered %}
    ({{ file | default(0) }}::bigint << 40) + row_number() over () as line_id,
    {% endif %}
    *
from picked
