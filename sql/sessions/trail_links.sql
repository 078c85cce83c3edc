-- Cooley's heuristic: each view points at the view that it continues, or at itself if it starts a
-- trail. It continues the latest view of its referrer. One that came from another site starts a
-- trail, unless a redirect brought it. Any other continues the view before it.
with ordered as materialized (
    select
        *,
        row_number() over session as place,
        lag(line_id) over session as previous,
        lag(redirects) over session as redirected,
        referrer_host <> '' and referrer_host not in (select own_hosts.host from own_hosts)
            as from_outside
    from visits
    window session as (partition by session_id order by ts, not redirects, line_id)
)

select
    ordered.line_id,
    case
        when ordered.redirected then ordered.previous
        when ordered.from_outside then ordered.line_id
        else coalesce(referrers.line_id, ordered.previous, ordered.line_id)
    end as origin
from ordered
asof left join ordered as referrers
    on
        ordered.session_id = referrers.session_id
        and ordered.referrer_key = referrers.path_key
        and ordered.place > referrers.place
