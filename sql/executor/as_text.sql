-- A result with each value as text or as JSON, so that DuckDB does the formatting.
select
    {% for place in range(1, width + 1) %}
    {% if json %}to_json{% endif %}(#{{ place }})::varchar as column_{{ place }},
    {% endfor %}
from result
