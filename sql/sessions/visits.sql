-- Each view with its session.
{% from 'shared/planner.sql' import streamed %}
select dated_views.* exclude (period), periods.session_id, periods.visitor_id
from {{ streamed('dated_views') }}
left join periods on dated_views.visitor = periods.visitor and dated_views.period = periods.period
