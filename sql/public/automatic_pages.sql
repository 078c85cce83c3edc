-- The pages that browsers request unasked at least half of the time, with the evidence.
select
    page, -- The page.
    kind, -- Redirect hop, embedded request or form result.
    requests, -- All its requests, without quick repeats.
    automatic_requests, -- Those made unasked.
    automatic_requests / requests as share, -- The share made unasked.
    main_trigger, -- The page that most often causes it.
    triggers, -- How many pages cause it.
    after_redirect, -- Automatic requests that follow a redirect status.
    referred_by_trigger, -- Automatic requests whose referrer is a page just before.
    mean_delay, -- Mean whole seconds after the trigger, less the time that the server took.
    longest_delay -- The longest such delay.
from minedb_automatic_pages
order by automatic_requests desc, page asc
