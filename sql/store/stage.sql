-- A table that holds a query's rows in the schema of the results, where it may stay.
create schema if not exists {{ schema }};

create table {{ name }} as
{{ query }};
