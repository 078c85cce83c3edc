"""Apriori: frequent itemsets, one size at a time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count

from minedb.executor import Executor
from minedb.mining.kernels import KERNEL_TABLES, Kernel, TooLongError, first_kernel
from minedb.options import Options


@dataclass(frozen=True)
class Search:
    """How a search for itemsets or rules ended."""

    found: int
    longest: int
    stopped: bool = False  # by any limit, so that longer results may exist
    truncation: str | None = None  # for the user, when they did not ask for that limit


def find_itemsets(
    db: Executor, min_count: int, options: Options, meanwhile: Callable[[], None]
) -> Search:
    """Make `items` and `itemsets` from `events` and `occurrences`."""
    kernel = first_kernel(db.make("itemsets/items", min_count=min_count))
    db.drop("levels")
    db.make("itemsets/empty_itemset", "level")
    total = found = 0
    for size in count(1):
        db.alias("frequent", "level")
        db.append("level", "levels")
        if options.max_size and size > options.max_size:
            search = Search(total, size - 1, stopped=True)
            break
        db.progress(f"counting itemsets of {size}")
        kernel = kernel.for_size(db, size, found)
        meanwhile()
        try:
            found = _next_level(db, kernel, size, found, min_count, options.max_results - total)
        except TooLongError as reason:
            search = Search(total, size - 1, True, _left_out(size, str(reason)))
            break
        if total + found > options.max_results:
            reason_text = f"they would pass --max-results {options.max_results}"
            search = Search(total, size - 1, True, _left_out(size, reason_text))
            break
        if not found:
            search = Search(total, size - 1)
            break
        total += found
    db.make("itemsets/itemsets")
    db.drop("level", "levels", "candidates", *KERNEL_TABLES)
    return search


def _next_level(
    db: Executor, kernel: Kernel, size: int, parents: int, min_count: int, room: int
) -> int:
    """Join, prune, count and threshold into `level`. Stops early once it passes `room`.

    A large level is done in slices, so that memory stays bounded however many candidates it has.
    """
    found = 0
    slices = kernel.slices(db, size, parents)
    for part in range(slices):
        if size == 1:
            db.define("itemsets/first_candidates", "candidates")
        elif kernel.needs_candidates:
            db.define("itemsets/join", "joined", slice=part, slices=slices)
            if not db.make("itemsets/prune", "candidates", size=size):
                continue
        db.each(partial(kernel.count, size=size, part=part, slices=slices))
        found += db.make(
            "itemsets/threshold", "survivors", min_count=min_count, slices=slices, room=room
        )
        db.append("survivors", "level")
        if found > room:
            break
    return found


def _left_out(size: int, reason: str) -> str:
    return f"Itemsets of size {size} and more are left out: {reason}."
