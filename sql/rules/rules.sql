-- The confident splits with items on both sides, up to the size that the budget allows.
select * exclude (ceiling, movable)
from all_confident
where consequent_size > 0 and size <= {{ max_size }}
