-- Each line as a request, or with the reason why it is none.
-- Junk in the request field is still a request: it has no method, and the junk is its path.
{% from 'shared/instant.sql' import instant %}
{% from 'shared/addresses.sql' import first_public, without_port %}
with timed as (
    select
        *,
        {{ instant('time_text' | safe, time_format, zone) }} as ts,
        string_split(request, ' ') as words
    from roles
),

requested as (
    select
        *,
        case
            when len(words) = 3 and words[1] in ('GET', 'POST') and starts_with(words[3], 'HTTP/')
                then words[2]
            when regexp_matches(request, '^[A-Z_-]+ ')
                then regexp_replace(request, '^[A-Z_-]+ +| *HTTP/[\d.]+$', '', 'g')
            else coalesce(target, request)
        end as url,
        case
            when words[1] in ('GET', 'POST') then words[1]
            when method is not null then upper(method)
            when regexp_matches(request, '^[A-Z][A-Z_-]+ ') then words[1]
            when target is not null or starts_with(request, '/') then 'GET'
        end as verb
    from timed
),

hosted as (
    select
        *,
        case
            when not starts_with(url, '/') then nullif(regexp_extract(
                url, '(?i)^(?:(?:https?|wss?)://(?:[^/?@]*@)?[^/?]*|[\w-]+(?:\.[\w-]+)+/)'
            ), '')
        end as origin,
        -- One address with a server's port is nginx's upstream, logged where forwarded-for would be.
        case
            when not regexp_matches(forwarded, '^[\d.]+:(80|443|[3589]0\d\d|8443)$')
                then {{ first_public('forwarded' | safe) }}
        end as forwarded_client,
        case
            when contains(peer, ',')
                then coalesce(
                    {{ first_public('peer' | safe) }},
                    {{ without_port("split_part(peer, ',', 1)" | safe) }}
                )
            when contains(peer, ':') then {{ without_port('peer' | safe) }}
            else peer
        end as address
    from requested
),

located as (
    select
        *,
        case when origin is not null then regexp_replace(origin, '^.*(//|@)|/$', '', 'g') end
            as url_host,
        case
            when origin is null then url
            else '/' || regexp_replace(url[length(origin) + 1:], '^/', '')
        end as local_url
    from hosted
)

select
    piece,
    line,
    ts,
    coalesce(forwarded_client, address, trim(split_part(forwarded, ',', 1))) as client,
    case when forwarded_client is not null then address end as proxy,
    case when forwarded_client is not null then forwarded_by end as forwarded_by,
    agent,
    case
        when
            contains(coalesce(host, url_host), ':')
            then lower({{ without_port('coalesce(host, url_host)' | safe) }})
        else lower(coalesce(host, url_host))
    end as host,
    verb as method,
    case when contains(local_url, '?') then split_part(local_url, '?', 1) else local_url end
        as path,
    nullif(case
        when contains(local_url, '?') then local_url[strpos(local_url, '?') + 1:]
        else ltrim(query, '?')
    end, '') as query,
    try_cast(status as smallint) as status,
    try_cast(bytes as bigint) as bytes,
    referrer,
    user_name,
    cookies,
    case when seconds_taken between 0 and 1e6 then seconds_taken::float end as seconds_taken,
    case
        when starts_with(text, '#') or line <= {{ layout.title_lines }} then 'comment'
        {% if layout.header %}
        when text = {{ layout.header }} then 'comment'
        {% endif %}
        when strlen(text) > {{ longest_line }} then 'longer than 1 MB'
        when
            fits and ts between timestamp '1970-01-01' and timestamp '9999-01-01'
            and (status is null or try_cast(status as smallint) is not null)
            {% if layout.pointers %}and coalesce(request, target, status) is not null{% endif %}
            then null
        when trim(text, ' ,;|"' || chr(9)) = '' then 'comment'
        when not fits then 'does not fit the ' || {{ layout.name }} || ' format'
        when ts is null or year(ts) not between 1970 and 9998 then 'no readable time'
        when status is null then 'no request'
        else 'no readable status'
    end as reason,
    text
from located
