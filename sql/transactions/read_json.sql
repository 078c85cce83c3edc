-- A JSON file's records, with each value as text.
select
    {% for pointer in pointers %}
    json_extract_string(json, {{ pointer }}) as cell_{{ loop.index0 }},
    {% endfor %}
    json
from read_json_objects({{ path }}, format = 'auto')
