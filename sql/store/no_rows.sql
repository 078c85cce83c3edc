-- The columns of a table, without its rows.
select * from {{ table }} where false
