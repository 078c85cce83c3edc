-- Cells from a text file, tidied. An empty cell is NULL.
{% from 'shared/cells.sql' import tidy %}
select nullif({{ tidy('columns(*)') }}, '') from picked
