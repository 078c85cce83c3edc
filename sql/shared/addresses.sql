{# Client addresses. #}

{% macro without_port(address) -%}
regexp_replace(trim({{ address }}), '^(?:\[(.*)\](?::\d+)?|(?:::ffff:)?([^:]*)(?::\d+)?)$', '\1\2')
{%- endmacro %}

{# The first entry of a comma-separated list that is an address, and not a private one. #}
{% macro first_public(addresses) -%}
list_filter(
    list_transform(string_split({{ addresses }}, ','), lambda entry: {{ without_port('entry' | safe) }}),
    lambda address: regexp_matches(address, '^(\d{1,3}(\.\d{1,3}){3}|[0-9a-fA-F]*(:[0-9a-fA-F]*){2,7})$')
    and not regexp_matches(
        address,
        '(?i)^((0|10|127)\.|192\.168\.|169\.254\.|172\.(1[6-9]|2\d|3[01])\.'
        || '|100\.(6[4-9]|[7-9]\d|1[01]\d|12[0-7])\.|::1?$|f[cd][0-9a-f]{2}:|fe80:)'
    )
)[1]
{%- endmacro %}
