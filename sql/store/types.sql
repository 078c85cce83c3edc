-- The columns of stored tables, with their types.
describe select {% for table in tables %}minedb_{{ table }}, {% endfor %}1
from {% for table in tables %}{{ schema }}.minedb_{{ table }}, {% endfor %}range(1)
