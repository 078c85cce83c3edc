"""The evidence detector: which views did the browser request unasked?"""

from functools import partial

from minedb.executor import Executor

LEAST_REQUESTS = 3  # no test in sql/automatic/patterns.sql can pass on fewer


def find_automatic(db: Executor, *, from_log: bool) -> None:
    """Make `judged` and `automatic_pages` from `visits`."""
    db.progress("looking for automatic requests")
    db.each(lambda shard: shard.define("automatic/page_habits"))
    db.make("automatic/pages")
    db.each(partial(_count_edges, from_log=from_log))
    db.make("automatic/edges", least_requests=LEAST_REQUESTS)
    db.each(lambda shard: shard.define("automatic/gap_counts"))
    db.make("automatic/patterns", from_log=from_log)
    db.each(_judge)
    db.make("automatic/automatic_pages")
    db.drop("page_habits", "pages", "edge_counts", "edges", "gap_counts")
    db.drop("patterns", "kind_counts")


def _count_edges(shard: Executor, from_log: bool) -> None:
    shard.make("automatic/steps", from_log=from_log)
    shard.define("automatic/edge_counts", least_requests=LEAST_REQUESTS)


def _judge(shard: Executor) -> None:
    shard.make("automatic/unasked")
    shard.drop("steps")
    shard.define("automatic/judged")
    shard.make("automatic/kind_counts")
