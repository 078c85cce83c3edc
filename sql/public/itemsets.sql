-- The frequent itemsets.
{% from 'shared/measures.sql' import itemset_columns %}
select
    {{ itemset_columns() }}
from minedb_itemsets
where cluster = 0
