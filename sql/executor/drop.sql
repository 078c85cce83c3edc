-- Removes tables, views and macros that minedb made.
{% for kind, name in objects %}
drop {{ kind }} if exists {{ name }};
{% endfor %}
