-- Adds a query's rows to a table.
insert into {{ table }}
{{ query }}
