-- The rows of several queries with the same columns.
{% for query in queries %}
{% if not loop.first %}union all{% endif %}
({{ query }})
{% endfor %}
