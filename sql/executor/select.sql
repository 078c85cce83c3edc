-- All of a table.
select * from {{ table }}
