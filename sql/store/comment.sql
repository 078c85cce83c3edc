-- Describes an object and its columns. The comment's ending marks the object as minedb's own.
comment on {{ kind }} {{ name }} is {{ about }};
{% for column, description in descriptions %}
comment on column {{ name }}.{{ column }} is {{ description }};
{% endfor %}
