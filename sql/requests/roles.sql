-- A layout's fields under the names of their roles, the same for every format. A dash is NULL.
{% macro value(place) -%}
case when field_{{ place }} not in ('', '-') then {% if layout.header %}trim{% endif %}(field_{{ place }}) end
{%- endmacro %}
{% macro role(name) -%}
coalesce({% for place in layout.places(name) %}{{ value(place) }}, {% endfor %}null::varchar)
{%- endmacro %}
select
    piece,
    line,
    text,
    fits,
    coalesce({{ role('client') }}, regexp_replace({{ role('socket') }}, ':\d+$', '')) as peer,
    {% if layout.places('forwarded') %}
    nullif(concat_ws(
        ',',
        {% for place in layout.places('forwarded') %}
        {{ value(place) }},
        {% endfor %}
        null
    ), '') as forwarded,
    case
        {% for place in layout.places('forwarded') %}
        when {{ value(place) }} is not null
            then {{ layout.fields[place].name.removeprefix('http_').replace('_', '-') }}
        {% endfor %}
    end as forwarded_by,
    {% else %}
    null::varchar as forwarded,
    null::varchar as forwarded_by,
    {% endif %}
    {% if layout.places('date') %}
    case
        when length({{ role('time') }}) > 18 or not contains({{ role('time') }}, ':')
            then {{ role('time') }}
        else concat_ws(' ', {{ role('date') }}, {{ role('time') }})
    end as time_text,
    {% else %}
    {{ role('time') }} as time_text,
    {% endif %}
    {{ role('user') }} as user_name,
    {{ role('request') }} as request,
    {{ role('method') }} as method,
    {{ role('target') }} as target,
    {{ role('query') }} as query,
    {{ role('status') }} as status,
    {{ role('bytes') }} as bytes,
    {{ role('referrer') }} as referrer,
    {{ role('host') }} as host,
    {% if layout.agent_spaces == '+' %}
    case
        when contains({{ role('agent') }}, ' ') then {{ role('agent') }}
        else replace({{ role('agent') }}, '+', ' ')
    end as agent,
    {% elif layout.agent_spaces %}
    replace(replace({{ role('agent') }}, '%2520', ' '), '%20', ' ') as agent,
    {% else %}
    {{ role('agent') }} as agent,
    {% endif %}
    nullif(concat_ws(
        ';',
        {% for place in layout.places('cookie') %}
        {{ layout.fields[place].name }} || '=' || {{ value(place) }},
        {% endfor %}
        {{ role('cookies') }}
    ), '') as cookies,
    coalesce(
        try_cast({{ role('seconds') }} as double),
        try_cast({{ role('milliseconds') }} as double) / 1e3,
        try_cast({{ role('microseconds') }} as double) / 1e6,
        try_cast({{ role('nanoseconds') }} as double) / 1e9,
        try_cast({{ role('taken') }} as double) / if(contains({{ role('taken') }}, '.'), 1, 1e3)
    ) as seconds_taken
from fields
