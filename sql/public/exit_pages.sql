-- The pages on which sessions end.
{% from 'shared/session_ends.sql' import session_ends %}
{{ session_ends('desc' | safe) }}
