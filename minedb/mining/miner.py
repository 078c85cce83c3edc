"""One whole mining of `events`: thresholds, itemsets, rules, time counts and flags."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from minedb.executor import Executor
from minedb.mining.apriori import Search, find_itemsets
from minedb.mining.rules import find_rules
from minedb.mining.time_measures import count_times
from minedb.options import Options

AUTO_SUPPORTS = [Fraction(1, n) for n in (50, 100, 200, 500, 1000, 2000, 5000, 10_000)]
AUTO_LEAST_COUNT = 5
AUTO_ENOUGH_RULES = 20
TRIAL_ROWS = 10_000


@dataclass(frozen=True)
class Mined:
    transactions: int
    min_support: Fraction
    min_count: int
    itemsets: Search
    rules: Search

    @property
    def truncations(self) -> list[str]:
        return [search.truncation for search in (self.itemsets, self.rules) if search.truncation]


def search(db: Executor, options: Options, meanwhile: Callable[[], None] = lambda: None) -> Mined:
    """Make `itemsets` and `rules`, at the given threshold or at the one that `auto` settles on.

    `meanwhile` is called whenever small steps follow, which leave a core free for other work.
    """
    transactions = sum(db.each(_survey))
    for min_support, min_count in _thresholds(options, transactions):
        itemsets = find_itemsets(db, min_count, options, meanwhile)
        rules = find_rules(db, transactions, itemsets.longest, options)
        mined = Mined(transactions, min_support, min_count, itemsets, rules)
        if not _is_auto(options) or mined.truncations or options.max_size == 1:
            break
        if db.value("rules/free_rules") >= AUTO_ENOUGH_RULES:
            break
    return mined


def describe(db: Executor, mined: Mined, options: Options, timed: bool, cluster: int = 0) -> None:
    """Define `described_itemsets` and `described_rules`. They hold until the next search."""
    timed = timed and mined.rules.found > 0
    db.define(
        "itemsets/described",
        "described_itemsets",
        cluster=cluster,
        transactions=mined.transactions,
        unexplored_size=mined.itemsets.longest if mined.itemsets.stopped else 0,
    )
    if timed:
        count_times(db, options.window, with_directness=not cluster)
        if options.detector == "evidence":
            db.each(lambda shard: shard.define("automatic/action_pairs"))
            db.define("automatic/artificial")
    db.make("rules/contenders")
    db.make("rules/unbeaten")
    db.make("rules/irredundant", longest=mined.rules.longest)
    db.define(
        "rules/described",
        "described_rules",
        cluster=cluster,
        timed=timed,
        detector=options.detector,
        cutoff=options.cutoff,
    )


def highest_count(db: Executor, mined: Mined) -> int:
    """The count of the most common item, frequent or not."""
    if not mined.itemsets.found:
        db.each(lambda shard: shard.define("itemsets/item_counts"))
    count: int = db.value(
        "itemsets/top_count" if mined.itemsets.found else "itemsets/highest_count"
    )
    return count


def _survey(shard: Executor) -> int:
    shard.make("itemsets/occurrences")
    ordered = partial(shard.value, "itemsets/ordered_count")
    in_order = ordered(limit=TRIAL_ROWS) and ordered(limit=None)
    transactions: int = in_order or shard.value("itemsets/transaction_count")
    return transactions


def _is_auto(options: Options) -> bool:
    return options.min_support == "auto" and not options.min_count


def _thresholds(options: Options, transactions: int) -> Iterator[tuple[Fraction, int]]:
    """The supports to try, each with the count that it stands for."""
    if options.min_support != "auto":
        yield options.min_support, max(math.ceil(options.min_support * transactions), 1)
        return
    supports = [] if options.min_count else AUTO_SUPPORTS
    usable = [support for support in supports if support * transactions > AUTO_LEAST_COUNT]
    yield from ((support, math.ceil(support * transactions)) for support in usable)
    if usable != AUTO_SUPPORTS:
        count = options.min_count or AUTO_LEAST_COUNT
        yield Fraction(count, max(transactions, 1)), count
