-- The candidates of level 1.
select 0::ubigint as parent, item_no, item_bit from items
