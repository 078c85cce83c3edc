"""Three ways to count. All give `counts` that can be summed over shards.

Each keeps, for every itemset that may still grow, just the baskets that hold it.
"""

import math
from dataclasses import dataclass

from minedb.executor import Executor

MASK_BITS = 64
CANDIDATES_PER_SLICE = 200_000
PAIRS_PER_SLICE = 10_000_000
LONGEST_BASKET = 10_000
KERNEL_TABLES = ("baskets", "members", "followers", "held", "item_words", "projection", "counts")


class TooLongError(Exception):
    """A transaction holds too many frequent items for its pairs to be counted."""


class Kernel:
    folder: str

    def for_size(self, db: Executor, size: int) -> "Kernel":
        """The kernel that counts this size, made ready."""
        return self

    def needs_candidates(self) -> bool:
        return True

    def slices(self, db: Executor, size: int, parents: int) -> int:
        if parents**2 // 2 <= CANDIDATES_PER_SLICE:
            return 1
        return math.ceil(_families(db)["joined"] / max(CANDIDATES_PER_SLICE, parents))

    def count(self, db: Executor, size: int, part: int, slices: int) -> None:
        db.make(f"{self.folder}/project", "projected")
        db.define(f"{self.folder}/count", "counts")
        db.append("projected", "next_projection")

    def finish_level(self, db: Executor) -> None:
        if "next_projection" in db.names:
            db.move("next_projection", "projection")


class Masks(Kernel):
    """Where at most 64 items may follow: those as one mask. Equal masks merge at every level."""

    folder = "itemsets/masks"

    def for_size(self, db: Executor, size: int) -> Kernel:
        if size == 1:
            db.each(lambda shard: shard.make("itemsets/masks/baskets", "projection"))
        return self

    def count(self, db: Executor, size: int, part: int, slices: int) -> None:
        if size == 1:
            db.alias("projected", "projection")
            db.define("itemsets/masks/count", "counts")
            return
        if "projection" not in db.names:
            db.make("itemsets/masks/from_lists", "projection")
        super().count(db, size, part, slices)


class Bitmaps(Kernel):
    """Where more may follow, and most do: a bit for each basket, without the empty words."""

    folder = "itemsets/bitmaps"

    def count(self, db: Executor, size: int, part: int, slices: int) -> None:
        if "item_words" not in db.names:
            db.make("itemsets/bitmaps/item_words")
            db.alias("projection", "item_words")
        super().count(db, size, part, slices)


@dataclass
class Lists(Kernel):
    """Where more may follow, and few do: those as a list, whose pairs are counted as they occur."""

    items: int

    def for_size(self, db: Executor, size: int) -> Kernel:
        if size == 1:
            db.each(_merge_baskets)
        elif size > 2 and _families(db)["widest"] <= MASK_BITS:
            db.make("itemsets/masks/numbered", "frequent")
            db.make("itemsets/lists/followers", size=size - 1, items=self.items)
            db.define("itemsets/lists/held", size=size - 1, items=self.items, slice=0, slices=1)
            return Masks()
        elif size == 3 and _suits_bitmaps(db):
            return Bitmaps()
        elif size > 2:
            self._project(db, size - 1)
        db.define("itemsets/lists/members", size=size)
        return self

    def _project(self, db: Executor, size: int) -> None:
        """In slices, as DuckDB cannot move lists to disk while it builds them."""
        db.make("itemsets/lists/followers", size=size, items=self.items)
        slices = math.ceil(_work(db)["pairs"] / PAIRS_PER_SLICE)
        for part in range(slices):
            db.define("itemsets/lists/held", size=size, items=self.items, slice=part, slices=slices)
            db.each(lambda shard: shard.make("itemsets/lists/project", "projected"))
            db.append("projected", "next_baskets")
        db.move("next_baskets", "baskets")

    def needs_candidates(self) -> bool:
        return False

    def slices(self, db: Executor, size: int, parents: int) -> int:
        if size == 1:
            return 1
        work = _work(db)
        if work["longest"] > LONGEST_BASKET:
            raise TooLongError(f"a transaction holds more than {LONGEST_BASKET:,} frequent items")
        possible = parents**2 // 2 if size == 2 else _families(db)["joined"]
        return math.ceil(min(work["pairs"], possible) / PAIRS_PER_SLICE)

    def count(self, db: Executor, size: int, part: int, slices: int) -> None:
        step = "count_items" if size == 1 else "count_pairs"
        db.define(f"itemsets/lists/{step}", "counts", slice=part, slices=slices)


def first_kernel(items: int) -> Kernel:
    return Masks() if items <= MASK_BITS else Lists(items)


def _merge_baskets(shard: Executor) -> None:
    shard.make("itemsets/lists/exemplars")
    shard.make("itemsets/lists/baskets")
    shard.drop("exemplars")


def _families(db: Executor) -> dict[str, int]:
    return db.records("itemsets/families")[0]


def _work(db: Executor) -> dict[str, float]:
    """What the lists hold, in the shard where that is most."""
    shards = db.each(lambda shard: shard.records("itemsets/lists/work")[0])
    return {name: max(work[name] for work in shards) for name in shards[0]}


def _suits_bitmaps(db: Executor) -> bool:
    """Whether the candidates of three items have fewer words than the lists have triples."""
    work, candidates = _work(db), _families(db)["joined"]
    return candidates * math.ceil(work["busy_lists"] / MASK_BITS) < work["triples"]
