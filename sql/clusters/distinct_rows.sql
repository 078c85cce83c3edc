-- The matrix with equal rows merged into a weight.
select row_key, any_value(ones) as ones, count(*) as weight
from matrix
group by row_key
