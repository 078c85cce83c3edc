-- Each transaction with its cluster.
select matrix.transaction_id, labels.cluster::integer as cluster
from matrix
inner join labels on matrix.row_key = labels.row_key
