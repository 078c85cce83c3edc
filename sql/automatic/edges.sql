-- Sums the counts of all shards, for the edges that are common enough to show anything.
select trigger_key, page_key, sum(columns(* exclude (trigger_key, page_key)))::bigint
from edge_counts
group by trigger_key, page_key
having sum(requests) >= {{ least_requests }} or trigger_key is null
