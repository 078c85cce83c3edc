-- The columns of the ones, row after row.
select unnest(ones) as column_no from (select ones from {{ table }} order by row_key)
