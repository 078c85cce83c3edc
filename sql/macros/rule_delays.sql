-- rule_delays(rule_id): the delay in seconds of each transaction that holds a rule.
{% from 'shared/stored.sql' import rule_occurrences %}
{{ rule_occurrences(schema) }}

select transaction_id, delay from occurrences
