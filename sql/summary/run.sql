-- The last run, with what the advice depends on.
select
    *,
    (select max(itemsets.size) from itemsets) as longest,
    exists(select 1 from automatic_pages) as has_automatic,
    exists(select 1 from line_counts where line_counts.outcome = 'rejected') as rejected
from runs
order by run_id desc
limit 1
