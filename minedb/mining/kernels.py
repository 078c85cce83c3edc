"""Three ways to count. All give `counts` that can be summed over shards."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass

from minedb.executor import Executor

MASK_BITS = 64
WORD_BITS = 1024
# By measurement, this many bits of a bitmap cost as much as a triple in a list, or as a mask.
BITS_PER_TRIPLE, BITS_PER_MASK = 64, 24
CANDIDATES_PER_SLICE = 200_000
PAIRS_PER_SLICE = 10_000_000
WORDS_PER_SLICE = 1_000_000
LONGEST_BASKET = 10_000
KERNEL_TABLES = (
    "baskets",
    "members",
    "followers",
    "held",
    "item_words",
    "projection",
    "next_projection",
    "counts",
)


class TooLongError(Exception):
    """A transaction holds too many frequent items for its pairs to be counted."""


class Kernel(ABC):
    needs_candidates = True

    def for_size(self, db: Executor, size: int, parents: int) -> "Kernel":
        """The kernel that counts this size, made ready."""
        return self

    def slices(self, db: Executor, size: int, parents: int) -> int:
        if parents**2 // 2 <= CANDIDATES_PER_SLICE:
            return 1
        return math.ceil(_families(db)["joined"] / max(CANDIDATES_PER_SLICE, parents))

    @abstractmethod
    def count(self, db: Executor, size: int, part: int, slices: int) -> None:
        """Name one shard's `counts` for one slice."""


@dataclass
class Masks(Kernel):
    """Where at most 64 items may follow: those as one mask. Equal masks merge at every level."""

    baskets: int = 0  # distinct ones, in the shard that has most

    def for_size(self, db: Executor, size: int, parents: int) -> Kernel:
        if size == 1:
            self.baskets = max(db.each(lambda s: s.make("itemsets/masks/baskets", "projection")))
        elif "next_projection" in db.names:
            db.move("next_projection", "projection")
        if size > 3 and self._merge_poorly(db, parents):
            db.drop("projection")
            db.each(_merge_baskets)
            return Bitmaps(self.baskets)
        return self

    def _merge_poorly(self, db: Executor, parents: int) -> bool:
        """Whether much work is left, and a prefix's masks cost more than a bit for each basket."""
        if self.baskets * parents < 10_000_000:
            return False
        masks: float = max(db.each(lambda shard: shard.value("itemsets/masks/per_prefix")))
        return masks * BITS_PER_MASK > self.baskets

    def count(self, db: Executor, size: int, part: int, slices: int) -> None:
        if size == 1:
            db.alias("projected", "projection")
            db.define("itemsets/masks/count", "counts")
            return
        if "projection" not in db.names:
            db.make("itemsets/masks/from_lists", "projection")
        db.make("itemsets/masks/project", "projected")
        db.define("itemsets/masks/count", "counts")
        db.append("projected", "next_projection")


@dataclass
class Bitmaps(Kernel):
    """Where most items go with most others: for each item, a bit for each basket."""

    baskets: float

    def slices(self, db: Executor, size: int, parents: int) -> int:
        words = parents * self.baskets / WORD_BITS
        return max(super().slices(db, size, parents), math.ceil(words / WORDS_PER_SLICE))

    def count(self, db: Executor, size: int, part: int, slices: int) -> None:
        if "item_words" not in db.names:
            db.make("itemsets/bitmaps/item_words", size=size, bits=WORD_BITS)
        db.make("itemsets/bitmaps/project", "projected")
        db.make("itemsets/bitmaps/count", "counts")
        db.drop("projected")


@dataclass
class Lists(Kernel):
    """Where more may follow, and few do: those as a list, whose pairs are counted as they occur."""

    items: int
    baskets: int = 0
    needs_candidates = False

    def for_size(self, db: Executor, size: int, parents: int) -> Kernel:
        if size == 1:
            self.baskets = max(db.each(_merge_baskets))
        elif size > 2 and _families(db)["widest"] <= MASK_BITS:
            db.make("itemsets/masks/numbered", "frequent")
            db.make("itemsets/lists/followers", size=size - 1, items=self.items)
            db.define("itemsets/lists/held", size=size - 1, items=self.items, slice=0, slices=1)
            return Masks(self.baskets)
        elif size == 3 and _suits_bitmaps(db, work := _work(db)):
            return Bitmaps(work["busy_lists"])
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


def _merge_baskets(shard: Executor) -> int:
    distinct = shard.make("itemsets/lists/exemplars")
    shard.make("itemsets/lists/baskets")
    shard.drop("exemplars")
    return distinct


def _families(db: Executor) -> dict[str, int]:
    return db.records("itemsets/families")[0]


def _work(db: Executor) -> dict[str, float]:
    """What the lists hold, in the shard where that is most."""
    shards = db.each(lambda shard: shard.records("itemsets/lists/work")[0])
    return {name: max(work[name] for work in shards) for name in shards[0]}


def _suits_bitmaps(db: Executor, work: dict[str, float]) -> bool:
    """Whether the candidates of three items are less work in bitmaps than the lists' triples."""
    bits = _families(db)["joined"] * max(work["busy_lists"], BITS_PER_TRIPLE)
    return bits < work["triples"] * BITS_PER_TRIPLE
