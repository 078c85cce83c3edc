-- The pairs and triples that the lists hold, and the length of the longest. Where a few long lists
-- hold most triples, `busy_lists` is about their number; where all are alike, it counts all.
with sizes as (
    select
        len(item_nos) as length,
        length::double * (length - 1) / 2 as pairs,
        pairs * (length - 2) / 3 as triples
    from baskets
)

select
    coalesce(sum(sizes.pairs), 0) as pairs,
    coalesce(sum(sizes.triples), 0) as triples,
    coalesce(sum(sizes.triples) ^ 2 / nullif(sum(sizes.triples ^ 2), 0), 0) as busy_lists,
    coalesce(max(length), 0) as longest
from sizes
