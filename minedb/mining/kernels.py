"""Two ways to count candidates. Both give `counts` that can be summed over shards.

Both keep a `projection`: for each itemset that has candidates, just the transactions that hold it.
"""

import math

from minedb.executor import Executor

MASK_BITS = 64
CANDIDATES_PER_SLICE = 200_000
PAIRS_PER_SLICE = 10_000_000
LONGEST_BASKET = 10_000


class TooLongError(Exception):
    """A transaction holds too many frequent items for its pairs to be counted."""


class Kernel:
    folder: str
    tables = ("baskets", "item_words", "projection", "counts")

    def start(self, db: Executor) -> None:
        db.make(f"{self.folder}/baskets")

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


class Dense(Kernel):
    """Up to 64 items: a transaction is one mask, and equal remainders merge at every level."""

    folder = "itemsets/dense"

    def count(self, db: Executor, size: int, part: int, slices: int) -> None:
        if size > 1:
            super().count(db, size, part, slices)
            return
        db.alias("projection", "baskets")
        db.alias("projected", "baskets")
        db.define("itemsets/dense/count", "counts")


class Sparse(Kernel):
    """Any number of items: pairs straight from the baskets, then bitmaps without empty words."""

    folder = "itemsets/sparse"

    def needs_candidates(self, size: int) -> bool:
        return size > 2

    def slices(self, db: Executor, size: int, parents: int) -> int:
        if size != 2:
            return super().slices(db, size, parents)
        work = db.each(lambda shard: shard.rows("itemsets/sparse/pair_work")[0])
        if max(longest for _, longest in work) > LONGEST_BASKET:
            raise TooLongError(f"a transaction holds more than {LONGEST_BASKET:,} frequent items")
        pairs: int = max(pairs for pairs, _ in work)
        return math.ceil(min(pairs, parents**2 // 2) / PAIRS_PER_SLICE)

    def count(self, db: Executor, size: int, part: int, slices: int) -> None:
        if size == 1:
            db.define("itemsets/sparse/count_items", "counts")
        elif size == 2:
            db.define("itemsets/sparse/count_pairs", "counts", slice=part, slices=slices)
        else:
            if "item_words" not in db.names:
                db.make("itemsets/sparse/item_words")
                db.alias("projection", "item_words")
            super().count(db, size, part, slices)


def choose_kernel(items: int) -> Kernel:
    return Dense() if items <= MASK_BITS else Sparse()
