{# Ways to write a query that change no row, but steer DuckDB's plan. #}

{#
DuckDB scans a small table on one thread, however much work each row brings. Ahead of an aggregate,
it runs the parts of a union side by side. `key` is an integer that divides the rows.
#}
{% macro halves(name, key) -%}
(
    select * from {{ name | safe }} where {{ key | safe }} % 2 = 0
    union all
    select * from {{ name | safe }} where {{ key | safe }} % 2 = 1
) as {{ name | safe }}
{%- endmacro %}

{#
DuckDB expects too few rows from an unnest, a filter or a join, and would hash them all in the next
join. Beside a part that looks huge and is empty, they stream past the other side instead.
#}
{% macro streamed(name) -%}
(
    select * exclude (padding)
    from (
        select * from {{ name | safe }}
        union all by name
        (select 1 as padding from range(1000000000) limit (select 0)) -- noqa: AM09
    )
) as {{ name | safe }}
{%- endmacro %}

{#
A value that seems to need a column of the join's other side. DuckDB would otherwise aggregate the
small side first, take the result for a large one, and hash the stream.
#}
{% macro after_join(value, positive) -%}
case when {{ positive | safe }} > 0 then {{ value | safe }} end
{%- endmacro %}
