"""Puts every transaction into a cluster: export the matrix, transform it, run k-means."""

from functools import partial

import numpy as np

from minedb.clusters import k_means
from minedb.clusters.k_means import Points, Totals
from minedb.clusters.wiener import Floats, Integers, wiener
from minedb.executor import Executor
from minedb.options import Options
from minedb.templates import Sql

MOST_COLUMNS = 1000
SAMPLE_ROWS, HEAVY_ONE_IN = 4000, 2000
BLOCK_ROWS = 8192
AUTO_CLUSTERS = range(2, 11)


def assign_clusters(db: Executor, options: Options, column_order: list[str]) -> list[int]:
    """Make `cluster_members`, `column_counts` and `cluster_scores`. Returns the clusters' sizes.

    The restarts run on a sample, and their best centres are then refined on all rows.
    """
    db.progress("clustering")
    width = db.make("clusters/columns", "matrix_columns", order=column_order, limit=MOST_COLUMNS)
    transactions = sum(db.each(_make_matrix))
    db.make("executor/select", "all_nominees", table=Sql("nominees"))
    db.each(lambda shard: shard.make("clusters/nominated_rows"))
    db.make("clusters/sample", size=SAMPLE_ROWS, heavy=HEAVY_ONE_IN, transactions=transactions)
    export = partial(_export, width=width, window=options.wiener_window)
    centres = _choose_centres(db, export(db, "sample")[1][0], options)

    def totals_for(centres: Floats) -> Totals:
        parts = db.each(
            lambda shard: [b.totals(centres) for b in export(shard, "distinct_rows")[1]]
        )
        return Totals.of(totals for shard_parts in parts for totals in shard_parts)

    centres, totals = k_means.lloyd(centres, totals_for)
    by_size = np.argsort(-totals.sizes, kind="stable")
    numbers = np.argsort(by_size) + 1

    def label(shard: Executor) -> None:
        keys, blocks = export(shard, "distinct_rows")
        labels = np.concatenate([numbers[block.labels(centres)] for block in blocks])
        shard.memo.clear()
        with shard.reading("labels", {"row_key": keys, "cluster": labels}):
            shard.make("clusters/cluster_members")
            shard.make("clusters/column_counts")

    db.each(label)
    db.drop("matrix", "distinct_rows", "nominees", "all_nominees", "nominated_rows", "sample")
    return [int(size) for size in totals.sizes[by_size] if size]


def _make_matrix(shard: Executor) -> int:
    transactions = shard.make("clusters/matrix")
    shard.make("clusters/distinct_rows")
    shard.make("clusters/nominees", size=SAMPLE_ROWS, heavy=HEAVY_ONE_IN)
    return transactions


def _export(db: Executor, table: str, width: int, window: int) -> tuple[Integers, list[Points]]:
    """A table's row keys, and its transformed rows in blocks. Only one block is ever dense."""
    if table not in db.memo:
        rows = db.arrays("clusters/export_rows", table=Sql(table))
        ones = db.arrays("clusters/export_ones", table=Sql(table))["column_no"]
        blocks, done = [], 0
        for start in range(0, max(len(rows["length"]), 1), BLOCK_ROWS):
            lengths = rows["length"][start : start + BLOCK_ROWS]
            row_numbers = np.repeat(np.arange(len(lengths)), lengths)
            binary = np.zeros((len(lengths), width), np.uint8)
            binary[row_numbers, ones[done : done + len(row_numbers)]] = 1
            done += len(row_numbers)
            blocks.append(
                Points(wiener(binary, window), rows["weight"][start : start + BLOCK_ROWS])
            )
        db.memo[table] = rows["row_key"], blocks
    exported: tuple[Integers, list[Points]] = db.memo[table]
    return exported


def _choose_centres(db: Executor, sample: Points, options: Options) -> Floats:
    restarts = 30 if len(sample.rows.values) < 20_000 else 10
    if isinstance(options.clusters, int):
        db.define("store/blank", "cluster_scores", table="cluster_scores")
        return k_means.fit(sample, min(options.clusters, len(sample.rows)), options.seed, restarts)[
            0
        ]
    tried = [k for k in AUTO_CLUSTERS if k <= len(sample.rows)] or [1]
    fits = [k_means.fit(sample, k, options.seed, restarts // 3) for k in tried]
    scores = k_means.silhouettes(sample, (centres for centres, _ in fits))
    chosen = tried[int(np.argmax(scores))]
    inertias = [totals.inertia / k_means.GRID / float(totals.sizes.sum()) for _, totals in fits]
    db.define(
        "clusters/cluster_scores", tried=tried, scores=scores, inertias=inertias, chosen=chosen
    )
    return k_means.fit(sample, chosen, options.seed, restarts)[0]
