-- Level 0: the parent of every single item.
-- An itemset's id is the XOR of the hashes of its item numbers, so that adding or removing an item
-- is one operation. Its parent is the itemset without its last item.
select
    0::ubigint as itemset,
    null::ubigint as parent,
    null::integer as item_no,
    null::ubigint as item_bit,
    []::integer[] as item_nos,
    0 as size,
    0::bigint as count,
    null::bigint as parent_count
