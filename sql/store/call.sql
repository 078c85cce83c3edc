-- Calls a stored macro.
select * from {{ macro }}(
    {% for argument in arguments %}
    {{ argument }}{% if not loop.last %},{% endif %}
    {% endfor %}
)
