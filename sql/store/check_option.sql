-- Fails if an option's value is not a time zone, a time pattern or a regular expression.
{% if option == 'timezone' %}
select timezone({{ value }}, timestamp '2000-01-01') is null
{% elif option == 'time_format' %}
select try_strptime('', {{ value }}) is null
{% else %}
select regexp_matches('', {{ value }})
{% endif %}
