-- Whether a matrix's first column differs in every row, as ids do.
select count(distinct cells[1]) = count(*) from matrix_rows
