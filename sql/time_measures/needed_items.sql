-- The items that some rule holds, numbered from the rarest.
select item, item_no, row_number() over (order by item_no) - 1 as rarity
from items
where item_no in (select unnest([needed_pairs.x, needed_pairs.y]) from needed_pairs)
