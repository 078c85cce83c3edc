-- The frequent itemsets that have a sibling to be joined with.
-- An itemset of two is also one small number, which DuckDB can look up without hashing.
select
    parent,
    {% if size > 2 %}
    itemset as code,
    {% else %}
    item_nos[1] * {{ items }}::bigint + item_no as code,
    {% endif %}
    item_bit
from frequent
qualify count(*) over (partition by parent) > 1
