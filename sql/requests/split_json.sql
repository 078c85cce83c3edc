-- Each JSON line's fields, as text. The second try accepts \xNN, which is not JSON, but is how
-- nginx escapes by default and how bytes that are not UTF-8 arrive.
with extracted as (
    select
        *,
        coalesce(
            try(json_extract_string(text, {{ layout.pointers }})),
            try(json_extract_string(
                replace(replace(text, '\x22', '\"'), '\x', '\\x'), {{ layout.pointers }}
            ))
        ) as fields
    from batch
)

select
    {% for _ in layout.fields %}
    fields[{{ loop.index }}] as field_{{ loop.index0 }},
    {% endfor %}
    fields is not null as fits,
    piece,
    line,
    text
from extracted
