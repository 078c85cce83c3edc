-- Lets the driver read all shards of a name as one.
create temporary view {{ name }} as
{{ query }}
