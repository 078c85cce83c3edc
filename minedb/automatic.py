"""The evidence detector: which views did the browser request unasked?"""

from minedb.executor import Executor


def find_automatic(db: Executor, *, from_log: bool) -> None:
    """Make `judged` and `automatic_pages` from `visits`."""
    db.progress("looking for automatic requests")
    db.each(lambda shard: shard.define("automatic/page_habits"))
    db.make("automatic/pages")
    db.each(_count_gaps)
    db.make("automatic/patterns", from_log=from_log)
    db.each(_judge)
    db.make("automatic/automatic_pages")
    db.drop("visits", "page_habits", "pages", "steps", "gap_counts", "patterns", "kind_counts")


def _count_gaps(shard: Executor) -> None:
    shard.make("automatic/steps")
    shard.define("automatic/gap_counts")


def _judge(shard: Executor) -> None:
    shard.make("automatic/judged")
    shard.make("automatic/kind_counts")
