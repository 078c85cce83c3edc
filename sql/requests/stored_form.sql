-- What is stored of each line. Only a rejected line keeps its text. Cookies are credentials, so
-- only a digest of each value is kept. With a key, addresses and names are hashed too.
{% macro private(column) -%}
{% if key %}
left(sha256({{ key }} || sha256({{ key }} || {{ column }})), 24)
{% else %}
{{ column }}
{% endif %}
{%- endmacro %}
with pieces as (
    select distinct piece from batch
)

select
    parsed.piece,
    line,
    ts,
    {{ private('client' | safe) }} as client,
    {{ private('proxy' | safe) }} as proxy,
    forwarded_by,
    agent,
    host,
    method,
    path,
    query,
    status,
    bytes,
    referrer,
    {{ private('user_name' | safe) }} as user_name,
    case
        when cookies is not null then ';' || array_to_string(list_transform(
            regexp_split_to_array(replace(replace(cookies, '%2520', ' '), '%20', ' '), ';[ +]*'),
            lambda cookie: regexp_extract(cookie, '^[^=]*=')
            || left(md5({{ key or '' }} || cookie), 16)
        ), ';')
    end as cookies,
    seconds_taken,
    reason,
    {% if key %}
    null::varchar as text
    {% else %}
    case when reason <> 'comment' then left(text, 10000) end as text
    {% endif %}
from parsed
-- True of every row. A join tells DuckDB that order is of no matter, so all threads write.
semi join pieces on parsed.piece = pieces.piece
