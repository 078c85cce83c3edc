{# The pages at one end of sessions. #}

{% macro session_ends(direction) -%}
with ends as (
    select page::varchar as page
    from minedb_page_views
    qualify row_number() over (
        partition by session_id
        order by ts {{ direction }}, automatic is not null {{ direction }}, line_id {{ direction }}
    ) = 1
)

select
    page, -- The page.
    count(*) as sessions, -- How many sessions.
    count(*) / sum(count(*)) over () as share -- Their share of all sessions.
from ends
group by page
order by sessions desc, page asc
{%- endmacro %}
