-- The input's rows with their times in UTC.
{% from 'shared/instant.sql' import from_local, from_number, instant, utc %}
{% if kind == 'text' %}
with read as (
    select *, {{ instant('time::varchar' | safe, time_format, zone) }} as ts from cells
)

select
    owner, item, line_id, ts, case when ts is null then nullif(time::varchar, '') end as unreadable
from read
{% else %}
select
    owner,
    item,
    {% if kind == 'none' %}null::bigint as {% endif %}line_id,
    {% if kind == 'none' %}
    null::timestamp as ts
    {% elif kind == 'number' %}
    {{ from_number('time::double' | safe, time_format or 's', zone) }} as ts,
    case when ts is null and isfinite(time::double) then time::varchar end as unreadable
    {% elif kind == 'local' %}
    case when isfinite(time) then {{ from_local('time::timestamp' | safe, zone) }} end as ts
    {% else %}
    {{ utc('time' | safe) }} as ts
    {% endif %}
from cells
{% endif %}
