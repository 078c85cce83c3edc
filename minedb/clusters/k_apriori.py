"""K-Apriori: the same miner, in each cluster."""

from functools import partial

from minedb.clusters.segments import assign_clusters
from minedb.executor import Executor
from minedb.mining import miner
from minedb.mining.bitmaps import count_chains
from minedb.options import Options


def k_apriori(db: Executor, options: Options, timed: bool, column_order: list[str]) -> list[str]:
    """Add each cluster's results to `all_itemsets` and `all_rules`. Returns any truncations."""
    db.materialize("all_itemsets")
    db.materialize("all_rules")
    sizes = assign_clusters(db, options, column_order)
    db.move("events", "every_event")
    db.move("occurrences", "every_occurrence")
    min_counts, truncations = [], []
    for cluster in range(1, len(sizes) + 1):
        db.each(partial(_select_members, cluster=cluster))
        mined = miner.search(db, options)
        miner.describe(db, mined, options, timed, cluster)
        db.materialize("described_itemsets")
        db.materialize("described_rules")
        db.append("described_itemsets", "cluster_itemsets")
        db.append("described_rules", "all_rules")
        min_counts.append(mined.min_count)
        truncations += [f"Cluster {cluster}: {truncation}" for truncation in mined.truncations]
    db.move("every_event", "events")

    db.define("clusters/chains", transactions=sum(sizes))
    db.make("clusters/needed_items")
    count_chains(db, 1, 1, lambda shard: shard.make("clusters/item_words", "part_words"))
    db.define("clusters/with_overall")
    db.append("with_overall", "all_itemsets")
    db.make("clusters/clusters", sizes=sizes, min_counts=min_counts)
    return truncations


def _select_members(shard: Executor, cluster: int) -> None:
    shard.make("clusters/subset", "events", cluster=cluster)
