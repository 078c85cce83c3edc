-- Each basket once for each of its items.
select basket, weight, item_nos, unnest(item_nos) as first_no
from baskets
