-- One row, which the planner takes for a thousand. It expects no more rows from an unnest than go in,
-- and would hash them all in the next join; a cross join with this tells it better.
select true as fans_out from range(5000) where range < 1
