-- Whether dates must have the day first, or the month; one that could be read both ways;
-- the smallest and largest number; and whether all times look like 20240131.
select
    coalesce(max(highest_first) > 12, false) or count(any_date) > 0 and count(two_way_date) = 0,
    coalesce(max(highest_second) > 12, false),
    min(two_way_date),
    min(smallest),
    max(largest),
    bool_and(compact)
from time_clues
