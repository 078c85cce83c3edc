-- The columns of the dealt rows.
select * exclude (shard) from dealt where false
