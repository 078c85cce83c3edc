-- A chain is a set of parts whose bitmaps are to be ANDed. A link is a chain's first few parts;
-- chains that start alike share links, and so share the work.
with prefixes as (
    select
        part,
        most_transactions,
        bit_xor(hash(part)) over so_far as link,
        count(*) over so_far as depth
    from chains
    window so_far as (partition by chain order by part rows unbounded preceding)
)

select
    link,
    xor(link, hash(part)) as parent,
    part,
    depth,
    max(most_transactions) as most_transactions
from prefixes
group by all
