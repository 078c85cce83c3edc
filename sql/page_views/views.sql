-- The requests that people made for pages.
select hits.* exclude (outcome, address_key, has_agent, forwarded_by, purpose, is_asset)
from hits
anti join bots on hits.visitor = bots.visitor
where hits.outcome is null
