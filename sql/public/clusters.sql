-- K-Apriori's clusters, the largest first.
select
    cluster, -- Numbered from 1.
    transactions, -- How many it holds.
    transactions / sum(transactions) over () as share, -- Their share of all transactions.
    distinctive, -- The items whose support here most exceeds their support elsewhere.
    min_count -- The support threshold used in it, as a number of transactions.
from minedb_clusters
order by cluster
