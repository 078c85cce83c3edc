-- What settles the order of two requests in the same second. A page that others name as their
-- referrer comes first. `lateness` is 1 or -1 for a page that clearly tends to come second or first.
with totals as (
    select
        page,
        sum(requests)::bigint as requests,
        sum(follows) as follows,
        sum(precedes) as precedes,
        sum(referrals) as referrals,
        bool_or(has_seconds) as has_seconds
    from page_habits
    group by page
)

select
    page,
    hash(page) as page_key,
    requests,
    has_seconds,
    referrals * 20 > requests as is_referrer,
    case
        when abs(follows - precedes) >= greatest(0.1 * requests, 2 * sqrt(follows + precedes))
            then sign(follows - precedes)
        else 0
    end::tinyint as lateness
from totals
