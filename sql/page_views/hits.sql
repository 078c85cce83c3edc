-- Each line with its visitor and its page, and the reason why it is no page view, if there is one.
with lines as (
    select
        identified.*,
        paths.page as bare_page,
        paths.is_asset,
        paths.is_directory,
        paths.purpose,
        agents.declared_bot,
        referrers.* exclude (url_key)
    from identified
    left join paths on identified.path = paths.path
    left join agents on identified.agent = agents.agent
    left join referrers on hash(identified.referrer) = referrers.url_key
),

judged as (
    select
        *,
        case
            when reason = 'comment' then 'comment'
            when reason is not null then 'rejected'
            {% if since %}
            when ts < {{ since }} then 'outside the selection'
            {% endif %}
            {% if until %}
            when ts >= {{ until }} then 'outside the selection'
            {% endif %}
            {% if hosts %}
            when host is null or host not in {{ hosts }} then 'outside the selection'
            {% endif %}
            {% if keep_bots != 'all' %}
            when declared_bot then 'bot'
            {% endif %}
            when status not between 100 and 399 then 'error'
            when method is null or path is null or method not in ('GET', 'POST') or status < 200
                then 'other method'
            when is_asset then 'asset'
            when {{ drop_directories }} and is_directory then 'directory'
        end::enum(
            'comment', 'rejected', 'outside the selection', 'bot', 'error', 'other method', 'asset',
            'directory'
        ) as outcome
    from lines
)

select
    line_id,
    ts,
    outcome,
    if(identity is null, hash(address, agent), hash(identity)) as visitor,
    case when identity is null then hash(address) end as address_key,
    agent is not null as has_agent,
    forwarded_by,
    purpose,
    is_asset,
    case
        when outcome is null then concat(
            {% if several_hosts %}host,{% endif %}
            bare_page,
            '?' || nullif(concat_ws(
                '&',
                {% for parameter in parameters %}
                nullif(regexp_extract(query, {{ parameter }}, 1), ''),
                {% endfor %}
                null
            ), '')
        )
    end as page,
    hash(path) as path_key,
    case when outcome is null then referrer_key end as referrer_key,
    {% if trails %}
    referrer_host,
    {% endif %}
    coalesce(status in (301, 302, 303, 307, 308), false) as redirects,
    method = 'POST' as posts,
    seconds_taken
from judged
