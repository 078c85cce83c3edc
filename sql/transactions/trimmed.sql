-- Cells from a text file, without the spaces around them. An empty cell is NULL.
select nullif(trim(columns(*)), '') from picked
