-- A step's query, after the definition of each name that it reads.
with
{% for name, definition in inputs %}
{{ name }} as not materialized (
    {{ definition }}
){% if not loop.last %},{% endif %}
{% endfor %}

select * from (
    {{ query }}
)
