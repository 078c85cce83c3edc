-- For each prefix one item longer: its baskets, as lists of the items that may still follow.
select xor(prefix, hash(first_no)) as prefix, basket, weight, list(item_no) as item_nos
from held
group by held.prefix, first_no, basket, weight
having count(*) > 1
