-- A stored table, view or macro.
create {{ kind }} {{ name }}{{ parameters }} as {% if parameters %}table{% endif %}
{{ query }};
