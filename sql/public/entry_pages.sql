-- The pages on which sessions begin.
{% from 'shared/session_ends.sql' import session_ends %}
{{ session_ends('asc' | safe) }}
