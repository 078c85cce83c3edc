-- The selected lines with the value that --visitor names, where a line has one.
select
    *,
    {% if visitor == 'user' %}
    user_name as identity,
    {% elif visitor == 'cookie' %}
    cookies as identity,
    {% elif cookie %}
    nullif(split_part(split_part(cookies, ';' || {{ cookie }} || '=', 2), ';', 1), '')
        as identity,
    {% elif visitor == 'address' %}
    client as identity,
    {% else %}
    null::varchar as identity,
    {% endif %}
    {% if visitor == 'peer' %}coalesce(proxy, client){% else %}client{% endif %} as address
from selected
