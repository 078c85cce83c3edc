-- Each line's fields, as text. An ordinary line is split on quotes and separators; only the
-- others meet the layout's regular expression, which is several times slower.
-- noqa: disable=LT02
{% macro word(w) -%}
{% if w.place %}words_{{ w.segment }}[{{ w.place }}]{% else %}segments[{{ w.segment }}]{% endif %}
{%- endmacro %}
{% macro ordinary_field(n) -%}
{% for w in layout.words if w.field == n -%}
{% if not loop.first %} || {{ layout.separator }} || {% endif %}{{ word(w) }}
{%- if w.prefix or w.suffix %}[{{ w.prefix | length + 1 }}:{{ -1 - w.suffix | length }}]{% endif %}
{%- else %}null{% endfor %}
{%- endmacro %}
{% macro field(n) -%}
{% set odd = ('odd.field_%d' % n) | safe -%}
case
    when ordinary then {{ ordinary_field(n) }}
    {% if layout.delimited %}
    when starts_with({{ odd }}, '"') and ends_with({{ odd }}, '"')
        then replace({{ odd }}[2:-2], '""', '"')
    {% else %}
    when contains({{ odd }}, '\') then regexp_replace(
        replace(replace({{ odd }}, '\x22', '\"'), '\x5C', '\\'), '\\(["\\])', '\1', 'g'
    )
    {% endif %}
    else {{ odd }}
end
{%- endmacro %}
{% set quoted = layout.segments[1:] or layout.words | selectattr('place', 'eq', 0) | list %}
with by_quote as (
    select *, string_split(text, '"') as segments from batch
),

by_separator as (
    select
        {% for segment in layout.segments %}
        string_split(segments[{{ segment.number }}], {{ layout.separator }})
            as words_{{ segment.number }},
        {% endfor %}
        *
    from by_quote
),

checked as (
    select
        *,
        {% if not layout.segments %}
        false
        {% elif not quoted %}
        len(segments) = 1 and len(words_1) = {{ layout.segments[0].words }}
        {% else %}
        len(segments) % 2 = 1 and len(segments) >= {{ layout.least_segments }}
        and not contains(text, '\')
        {% for segment in layout.segments %}
        and case
            when len(segments) > {{ segment.number }}
                then len(words_{{ segment.number }}) = {{ segment.words }}
            else coalesce(
                len(words_{{ segment.number }})
                between {{ segment.last_words[0] }} and {{ segment.last_words[1] }},
                true
            )
        end
        {% endfor %}
        {% endif %}
        {% for w in layout.words if w.place %}
        {% if w.field is none and w.prefix %}
        and coalesce({{ word(w) }} = {{ w.prefix }}, true)
        {% elif w.prefix or w.suffix %}
        and coalesce(
            starts_with({{ word(w) }}, {{ w.prefix }}) and ends_with({{ word(w) }}, {{ w.suffix }}),
            true
        )
        {% endif %}
        {% endfor %}
            as ordinary
    from by_separator
),

matched as (
    select
        *,
        case
            when not ordinary then regexp_extract(text, {{ '(' + layout.pattern + ')' }}, [
                'whole'{% for _ in layout.fields %}, 'field_{{ loop.index0 }}'{% endfor %}
            ])
        end as odd
    from checked
)

select
    {% for _ in layout.fields %}
    {{ field(loop.index0) }} as field_{{ loop.index0 }},
    {% endfor %}
    ordinary or odd.whole <> '' as fits,
    piece,
    line,
    text
from matched
