"""Counts, for many sets of bitmaps at once, the transactions in every bitmap of the set."""

import math
from collections.abc import Callable

from minedb.executor import Executor

WORDS_PER_SLICE = 10_000_000


def count_chains(db: Executor, words: int, make_part_words: Callable[[Executor], object]) -> None:
    """Make `link_counts` from `chains`. Each part has `words` bitmaps, counted side by side.

    `make_part_words` runs on each shard, and makes `part_words` from `transaction_places`.
    """
    db.make("bitmaps/links")

    def count_shard(shard: Executor) -> None:
        transactions = shard.make("bitmaps/transaction_places")
        make_part_words(shard)
        longest, size = shard.rows("bitmaps/extent", slots=transactions // 64 + 1)[0]
        slices = math.ceil(size / WORDS_PER_SLICE) or 1
        for part in range(slices):
            for depth in range(1, max(longest, 1) + 1):
                shard.make(
                    "bitmaps/link_words", "new", depth=depth, words=words, slice=part, slices=slices
                )
                shard.alias("link_words", "new")
                shard.append("new", "slice_words")
            shard.make("bitmaps/bit_counts", words=words)
            shard.append("bit_counts", "partial_counts")
            shard.drop("slice_words", "link_words")
        shard.drop("transaction_places", "part_words")

    db.each(count_shard)
    db.make("bitmaps/link_counts")
    db.drop("links", "partial_counts")
