{# A column's value as text or as JSON, so that DuckDB does the formatting. #}
{% if json %}to_json{% endif %}(#{{ place }})::varchar
