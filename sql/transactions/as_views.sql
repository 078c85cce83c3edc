-- An event table's rows in the form of a log's page views, with none of a log's evidence.
select
    line_id,
    owner as visitor,
    {% if not needs_time %}
    owner as session_id,
    null::bigint as visitor_id,
    {% endif %}
    ts,
    item as page,
    null::ubigint as path_key,
    null::ubigint as referrer_key,
    false as redirects,
    false as posts,
    null::float as seconds_taken
from usable_rows
{% if filtered %}
where outcome is null
{% endif %}
