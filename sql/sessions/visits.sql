-- Each view with its session.
select dated_views.* exclude (period), periods.session_id, periods.visitor_id
from dated_views
left join periods on dated_views.visitor = periods.visitor and dated_views.period = periods.period
