-- The association rules, with their time measures.
{% from 'shared/measures.sql' import counts, measures %}
with counts as (
    {{ counts('minedb_rules' | safe, 'minedb_itemsets' | safe) }}
)

select
    {{ measures() }}
from counts
where cluster = 0
