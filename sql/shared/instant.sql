{# Times as people and servers write them, as a TIMESTAMP in UTC. NULL where none fits. #}

{% macro utc(instant) -%}
make_timestamp(epoch_us({{ instant }}))
{%- endmacro %}

{% macro from_local(time, zone) -%}
{% if zone %}{{ utc(in_zone(time, zone)) }}{% else %}{{ time }}{% endif %}
{%- endmacro %}

{% macro in_zone(time, zone) -%}
timezone({{ zone }}, {{ time }})
{%- endmacro %}

{# A spreadsheet counts days from the end of 1899, in local time. #}
{% macro from_days(number) -%}
try(epoch_ms((({{ number }} - 25569) * 86400e3)::bigint))
{%- endmacro %}

{# Without a unit, the number is a recent instant, and its size tells the unit. #}
{% macro from_number(number, unit, zone) -%}
{% if unit == 'excel' %}
{{ from_local(from_days(number), zone) }}
{% else %}
try(make_timestamp(({{ number }} *
    {% if unit in ('s', 'ms', 'us', 'ns') %}
    {{ {'s': 1e6, 'ms': 1e3, 'us': 1.0, 'ns': 1e-3}[unit] }}
    {% else %}
    case
        when {{ number }} > 1e17 then 1e-3
        when {{ number }} > 1e14 then 1
        when {{ number }} > 1e11 then 1e3
        else 1e6
    end
    {% endif %}
)::bigint))
{% endif %}
{%- endmacro %}

{% macro as_number(text) -%}
try_cast(replace({{ text }}, ',', '.') as double)
{%- endmacro %}

{# ISO 8601 and its relatives, the year first. A cast to TIMESTAMP would ignore an offset. #}
{% macro from_iso(text, zone) -%}
case
    when not regexp_matches({{ text }}, '^\d{4}[-/]\d\d?[-/]') then null
    when regexp_matches({{ text }}, ':[\d.]+(Z| ?UTC|[+-]00(:?00)?)$')
        then try_cast({{ text }} as timestamp)
    when regexp_matches({{ text }}, ':[\d.]+ ?[+-]\d\d(:?\d\d)?$')
        then {{ utc(with_offset(text)) }}
    when regexp_matches({{ text }}, '\d$') then {{ from_local(without_offset(text), zone) }}
end
{%- endmacro %}

{% macro with_offset(text) -%}
try_cast(regexp_replace({{ text }}, '( ?)([+-][\d:]+)$', '\2') as timestamptz)
{%- endmacro %}

{% macro without_offset(text) -%}
try_cast({{ text }} as timestamp)
{%- endmacro %}

{% macro parsed(text, patterns) -%}
try_strptime({{ text }}, {{ patterns }})
{%- endmacro %}

{% macro from_common_log(text) -%}
try_strptime({{ text }}, '%d/%b/%Y:%H:%M:%S %z')
{%- endmacro %}

{% macro from_haproxy(text) -%}
try_strptime({{ text }}, '%d/%b/%Y:%H:%M:%S.%f')
{%- endmacro %}

{# Any punctuation in the date becomes a space, and a weekday and ordinal endings go. #}
{% macro plain(text) -%}
trim(regexp_replace(regexp_replace(regexp_replace(
    {{ text }},
    '(?i)^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?|(\d)(?:st|nd|rd|th)\b| at\b| (?:gmt|utc)$',
    '\1', 'g'),
    '^\s*(\w+)[-/., ]+(\w+)[-/., ]+(\d+)[,.:T ]*', '\1 \2 \3 '),
    '(?i)\s*([ap])\.?m\.?$', ' \1m'))
{%- endmacro %}

{% macro from_words(text, order, zone) -%}
{% set dates = ['%d %b %y', '%d %b %Y', '%d %B %Y', '%b %d %Y', '%B %d %Y'] %}
{% set numeric = {'dmy': ['%d %m %y', '%d %m %Y'], 'mdy': ['%m %d %y', '%m %d %Y']} %}
{% set dates = numeric.get(order, []) + dates %}
{% set local, offset = [], [] %}
{% for date in dates + ['%Y %m %d'] %}
{% for clock in [' %H:%M:%S', ' %H:%M', '', ' %H:%M:%S.%f', ' %I:%M:%S %p', ' %I:%M %p'] %}
{% set _ = local.append(date + clock), clock and offset.append(date + clock + ' %z') %}
{% endfor %}
{% endfor %}
case
    when regexp_matches({{ text }}, '(?i) (gmt|utc)$') then {{ parsed(plain(text), local) }}
    when regexp_matches({{ text }}, ':\d\d [+-]\d\d:?\d\d$')
        then {{ utc(parsed(plain(text), offset)) }}
    else {{ from_local(parsed(plain(text), local), zone) }}
end
{%- endmacro %}

{% macro instant(text, time_format, zone) -%}
{% if time_format and '%z' in time_format.lower() %}
{{ utc(parsed(text, time_format)) }}
{% elif time_format and '%' in time_format %}
{{ from_local(parsed(text, time_format), zone) }}
{% else %}
coalesce(
    {{ utc(from_common_log(text)) }},
    {{ from_iso(text, zone) }},
    case
        when regexp_matches({{ text }}, '^-?\d+([.,]\d*)?([eE][+-]?\d+)?$')
            then {{ from_number(as_number(text), time_format, zone) }}
    end,
    {{ from_local(from_haproxy(text), zone) }},
    {{ from_words(text, time_format, zone) }}
)
{% endif %}
{%- endmacro %}
