-- The format's version, and what kind of logs are stored.
select * from {{ schema }}.minedb_format
