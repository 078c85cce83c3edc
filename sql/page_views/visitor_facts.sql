-- What the summary says about how visitors were told apart.
select
    coalesce(sum(requests), 0)::bigint as requests,
    coalesce(sum(requests) filter (where address_key is null), 0)::bigint as identified,
    coalesce(sum(forwarded), 0)::bigint as forwarded,
    min(forwarded_by) as forwarded_by,
    coalesce(bool_or(has_agent), false) as has_agents,
    count(*) as visitors,
    count(*) filter (where neighbours >= 5) as sharing,
    count(distinct address_key) as addresses
from visitors
