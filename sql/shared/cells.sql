{# A cell of a text file as it reads: accents and spaces in their usual form, and no margins. #}

{% macro tidy(cell) -%}
trim(nfc_normalize(replace({{ cell | safe }}, chr(160), ' ')), ' ' || chr(9))
{%- endmacro %}
