-- Join: two frequent itemsets that differ only in their last item make one that is an item longer.
select
    elder.itemset as parent,
    younger.item_no,
    younger.item_bit,
    elder.item_nos
from frequent as elder
inner join frequent as younger
    on elder.parent = younger.parent and elder.item_no < younger.item_no
where elder.itemset % {{ slices }} = {{ slice }}
