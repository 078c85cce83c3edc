-- The numbers of clusters that --clusters auto tried.
select
    clusters, -- The number tried.
    score, -- Its mean silhouette, from -1 to 1; higher is better.
    inertia, -- The mean squared distance of a transaction to its cluster's centre.
    chosen -- Whether this number was used.
from minedb_cluster_scores
order by clusters
