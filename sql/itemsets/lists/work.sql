-- How many lists there are, the pairs and the triples that they hold, and the length of the longest.
with lengths as (
    select len(item_nos)::double as length from baskets
)

select
    count(*) as lists,
    coalesce(sum(length * (length - 1) / 2), 0) as pairs,
    coalesce(sum(length * (length - 1) * (length - 2) / 6), 0) as triples,
    coalesce(max(length), 0) as longest
from lengths
