"""K-Apriori: the Wiener transform, k-means, and Apriori in each cluster."""
