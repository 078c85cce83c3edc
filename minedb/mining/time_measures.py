"""Forward, backward and window counts for every rule."""

import math
from fractions import Fraction

from minedb.executor import Executor
from minedb.mining.bitmaps import count_chains
from minedb.templates import identifier

ANY_DELAY = -(2**63 - 1)


def count_times(db: Executor, window: tuple[float, float], *, with_directness: bool) -> None:
    """Make `time_counts` and `rule_pairs` from `rules` and `events`, and `directness` if asked."""
    db.progress("measuring delays")
    seconds = {"timed": -math.inf, "from_zero": 0.0, "from_t1": window[0], "from_t2": window[1]}
    known: dict[float, str] = {math.inf: "none"}
    if not any(db.each(lambda shard: shard.value("time_measures/untimed_events"))):
        known[-math.inf] = "all"
    counted = sorted(set(seconds.values()) - known.keys())
    bounds, items = [*map(_microseconds, counted)], db.value("itemsets/item_total")

    def make_pair_words(shard: Executor) -> None:
        shard.make("time_measures/first_times")
        shard.make("time_measures/pair_words", "part_words", bounds=bounds, items=items)
        if with_directness:
            shard.make("time_measures/next_counts", forward_word=counted.index(0.0), items=items)
        shard.drop("first_times")

    db.make("time_measures/rule_pairs", items=items)
    db.make("time_measures/needed_pairs")
    db.make("time_measures/needed_items")
    db.define("time_measures/chains")
    count_chains(db, len(counted), 2, make_pair_words)
    words = {identifier(n): known.get(t) or counted.index(t) for n, t in seconds.items()}
    db.define("time_measures/time_counts", bound_words=words)
    if with_directness:
        db.make("time_measures/directness")


def _microseconds(seconds: float) -> int:
    return ANY_DELAY if seconds == -math.inf else math.ceil(Fraction(str(seconds)) * 10**6)
