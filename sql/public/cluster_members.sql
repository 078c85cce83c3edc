-- The cluster of each transaction.
select
    transaction_id, -- The transaction.
    cluster -- Its cluster.
from minedb_cluster_members
