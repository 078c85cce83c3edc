-- A table that holds a query's rows.
create temporary table {{ name }} as
{{ query }}
