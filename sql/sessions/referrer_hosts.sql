-- For each referring host, the views whose referrer is an inner page of the same session.
select visits.referrer_host as host, count(*) as views
from visits
semi join visits as referrers
    on visits.session_id = referrers.session_id and visits.referrer_key = referrers.path_key
where visits.referrer_key not in (hash('/'), hash('')) and visits.referrer_host is not null
group by all
