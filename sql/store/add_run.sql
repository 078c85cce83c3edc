-- Adds a run to the list.
insert into {{ schema }}.minedb_runs by name
select
    {% for column, value in run.items() %}
    {{ value }} as {{ column }},
    {% endfor %}
    coalesce(max(run_id), 0) + 1 as run_id
from {{ schema }}.minedb_runs
