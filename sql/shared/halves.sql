{#
A name's rows in two halves, which an integer divides. DuckDB scans a small table on one thread,
however much work each row brings, but it runs the parts of a union side by side.
#}

{% macro halves(name, key) -%}
(
    select * from {{ name | safe }} where {{ key | safe }} % 2 = 0
    union all
    select * from {{ name | safe }} where {{ key | safe }} % 2 = 1
) as {{ name | safe }}
{%- endmacro %}
