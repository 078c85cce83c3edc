-- The length of the longest chain, and a ceiling on the words that all links hold.
select coalesce(max(depth), 0), coalesce(sum(least(most_transactions, {{ slots }})), 0)::bigint
from links
