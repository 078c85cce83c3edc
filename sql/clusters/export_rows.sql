-- Each row's key, weight and number of ones, for NumPy.
select row_key, weight, len(ones) as length from {{ table }} order by row_key
