"""Two ways to count candidates. Both give `counts` that can be summed over shards.

Both keep a `projection`: for each itemset that has candidates, just the transactions that hold it.
"""

import math

from minedb.executor import Executor

MASK_BITS = 64
CANDIDATES_PER_SLICE = 200_000
PAIRS_PER_SLICE = 10_000_000
LONGEST_BASKET = 10_000
KERNEL_TABLES = ("baskets", "members", "followers", "item_words", "projection", "counts")


class TooLongError(Exception):
    """A transaction holds too many frequent items for its pairs to be counted."""


class Kernel:
    folder: str

    def __init__(self, items: int) -> None:
        self.items = items

    def for_size(self, db: Executor, size: int) -> "Kernel":
        """The kernel that counts this size, made ready."""
        return self

    def needs_candidates(self, size: int) -> bool:
        return True

    def slices(self, db: Executor, size: int, parents: int) -> int:
        if parents**2 // 2 <= CANDIDATES_PER_SLICE:
            return 1
        joined: int = db.value("itemsets/join_size")
        return math.ceil(joined / max(CANDIDATES_PER_SLICE, parents))

    def count(self, db: Executor, size: int, part: int, slices: int) -> None:
        db.make(f"{self.folder}/project", "projected")
        db.define(f"{self.folder}/count", "counts")
        db.append("projected", "next_projection")

    def finish_level(self, db: Executor) -> None:
        if "next_projection" in db.names:
            db.move("next_projection", "projection")


class Masks(Kernel):
    """Where at most 64 items may follow: those as one mask, and equal masks merge at every level."""

    folder = "itemsets/masks"

    def count(self, db: Executor, size: int, part: int, slices: int) -> None:
        if size == 1:
            db.make("itemsets/masks/baskets", "projection")
            db.alias("projected", "projection")
            db.define("itemsets/masks/count", "counts")
            return
        if "projection" not in db.names:
            db.make("itemsets/masks/first_items", "projection", items=self.items)
        super().count(db, size, part, slices)


class Bitmaps(Kernel):
    """Where more may follow: a bit for each basket, without the empty words."""

    folder = "itemsets/bitmaps"

    def count(self, db: Executor, size: int, part: int, slices: int) -> None:
        if "item_words" not in db.names:
            db.make("itemsets/bitmaps/item_words")
            db.alias("projection", "item_words")
        super().count(db, size, part, slices)


class Pairs(Kernel):
    """The first two sizes among any number of items, straight from the baskets."""

    def for_size(self, db: Executor, size: int) -> Kernel:
        if size == 1:
            db.each(_merge_baskets)
            db.define("itemsets/pairs/members")
        if size <= 2:
            return self
        if db.value("itemsets/pairs/widest_family") > MASK_BITS:
            return Bitmaps(self.items)
        db.make("itemsets/masks/numbered_pairs", "frequent")
        db.make("itemsets/masks/followers", items=self.items)
        return Masks(self.items)

    def needs_candidates(self, size: int) -> bool:
        return False

    def slices(self, db: Executor, size: int, parents: int) -> int:
        if size == 1:
            return 1
        work = db.each(lambda shard: shard.rows("itemsets/pairs/pair_work")[0])
        if max(longest for _, longest in work) > LONGEST_BASKET:
            raise TooLongError(f"a transaction holds more than {LONGEST_BASKET:,} frequent items")
        pairs: int = max(pairs for pairs, _ in work)
        return math.ceil(min(pairs, parents**2 // 2) / PAIRS_PER_SLICE)

    def count(self, db: Executor, size: int, part: int, slices: int) -> None:
        if size == 1:
            db.define("itemsets/pairs/count_items", "counts")
        else:
            db.define("itemsets/pairs/count_pairs", "counts", slice=part, slices=slices)


def _merge_baskets(shard: Executor) -> None:
    shard.make("itemsets/pairs/exemplars")
    shard.make("itemsets/pairs/baskets")
    shard.drop("exemplars")


def first_kernel(items: int) -> Kernel:
    return Masks(items) if items <= MASK_BITS else Pairs(items)
