"""Counts, for many sets of bitmaps at once, the transactions in every bitmap of the set."""

import math
from collections.abc import Callable

from minedb.executor import Executor

WORDS_PER_SLICE = 10_000_000


def count_chains(
    db: Executor, words: int, least_items: int, make_part_words: Callable[[Executor], object]
) -> None:
    """Make `link_counts` from `chains`. Each part has `words` bitmaps, counted side by side.

    `make_part_words` runs on each shard, and makes `part_words` from `transaction_places`:
    the transactions with at least `least_items` of `needed_items`.
    """
    db.make("bitmaps/links")

    def count_shard(shard: Executor) -> None:
        transactions = shard.make("bitmaps/transaction_places", least_items=least_items)
        make_part_words(shard)
        longest, ceiling = shard.rows("bitmaps/extent", slots=transactions // 64 + 1)[0]
        slices = math.ceil(ceiling / WORDS_PER_SLICE) or 1
        done, step = 0, 1
        while done < slices:  # the first slice shows how many fit at once
            size = _count_slices(shard, words, longest, range(done, done + step), slices)
            done, step = done + step, max(step * WORDS_PER_SLICE // (2 * size + 1), 1)
        shard.drop("transaction_places", "part_words")

    db.each(count_shard)
    db.make("bitmaps/link_counts")
    db.drop("links", "partial_counts")


def _count_slices(shard: Executor, words: int, longest: int, taken: range, slices: int) -> int:
    """Add the counts of some slices to `partial_counts`. Returns the words that they took."""
    size = 0
    for depth in range(1, max(longest, 1) + 1):
        made = shard.make(
            "bitmaps/link_words", "new", depth=depth, words=words, taken=taken, slices=slices
        )
        shard.alias("link_words", "new")
        shard.append("new", "slice_words")
        size += made
        if not made:
            break
    shard.make("bitmaps/bit_counts", words=words)
    shard.append("bit_counts", "partial_counts")
    shard.drop("slice_words", "link_words")
    return size
