-- How many transactions there are if their ids are integers in order, or else NULL.
-- Counting where those change is far cheaper than hashing them.
with neighbours as (
    select transaction_id, lag(transaction_id) over () as previous
    from events
    where regexp_full_match(typeof(transaction_id), '[A-Z]*INT(EGER)?')
    {% if limit %}
    limit {{ limit }} -- noqa: AM09
    {% endif %}
)

select case when bool_and(transaction_id > previous) then count(*) + 1 end
from neighbours
where transaction_id <> previous
