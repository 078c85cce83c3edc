-- How many pairs the baskets hold, and the length of the longest.
select
    coalesce(sum(len(item_nos) * (len(item_nos) - 1) // 2), 0)::bigint as pairs,
    coalesce(max(len(item_nos)), 0) as longest
from baskets
