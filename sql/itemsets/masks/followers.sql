-- The frequent pairs that have a sibling to be joined with.
select item_nos[1] as first_no, first_no * {{ items }}::bigint + item_no as pair, item_bit
from frequent
qualify count(*) over (partition by parent) > 1
