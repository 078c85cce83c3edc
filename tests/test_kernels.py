"""Each way of counting against brute force."""

import math
import random
from functools import partial

import duckdb
import numpy as np
import oracle
import pytest
from helpers import (
    column,
    itemsets,
    mine,
    rows,
    rules,
)
from hypothesis import given
from hypothesis import strategies as st

import minedb

TIMES = st.sampled_from([0, 0.5, 1, 2, 3, 5, 25])
BASKETS = st.lists(
    st.lists(st.tuples(st.sampled_from("ABCDEF"), TIMES), min_size=1, max_size=9),
    min_size=3,
    max_size=25,
)
BOUNDS = st.sampled_from([-math.inf, -25, -2, -0.5, 0, 0.5, 1, 3, 25, math.inf])
TIME_COUNTS = "forward_count, backward_count, time_count"


def with_many_items(baskets, times):
    """With more than 64 frequent items, pairs are counted in lists, and masks come after."""
    return baskets + [[(f"z{n}", 0)] for n in range(65)] * times


def with_a_wide_family(baskets, times, hubs=1):
    """Where over 64 items that occur more often follow the hubs, lists go on past them."""
    partners = [(f"z{n}", 0) for n in range(65)]
    centre = [(f"hub{n}", 0) for n in range(hubs)]
    spokes = [[*centre, partner] for partner in partners] * times
    return baskets + spokes + [[partner] * len(spokes) for partner in partners]


KERNELS = {
    "masks": lambda baskets, _: baskets,
    "lists of pairs": with_many_items,
    "lists of triples": with_a_wide_family,
    "lists of four": partial(with_a_wide_family, hubs=2),
}


@pytest.mark.parametrize("kernel", KERNELS)
@given(
    baskets=BASKETS,
    copies=st.sampled_from([1, 1, 7]),
    min_count=st.integers(1, 3),
    confidence=st.sampled_from(["0", "0.3", "0.5", "0.75", "1"]),
    window=st.tuples(BOUNDS, BOUNDS).map(sorted),
)
def test_every_count_equals_brute_force(kernel, baskets, copies, min_count, confidence, window):
    baskets = KERNELS[kernel](baskets + baskets[::2] * copies, min_count)
    timed = oracle.first_times(baskets)
    frequent = oracle.itemsets(timed, min_count)
    result = mine(
        duckdb.connect(),
        baskets,
        min_count=min_count,
        min_confidence=confidence,
        window=window,
        detector="ratio",
    )

    assert itemsets(result.itemsets, "count, closed, maximal") == {
        items: (count, *oracle.closed_and_maximal(frequent, items))
        for items, count in frequent.items()
    }
    expected = {
        sides: (
            count,
            *(counts := oracle.time_counts(timed, *sides, window)),
            counts[2] * 2 > count,
            oracle.is_redundant(frequent, *sides),
        )
        for sides, count in oracle.rules(frequent, confidence).items()
    }
    assert rules(result.rules, f"count, {TIME_COUNTS}, artificial, redundant") == expected
    assert all(
        column(
            result.rules,
            (
                "abs(forward_support + backward_support - support) < 1e-12 and time_support <= "
                "support and time_confidence <= confidence and support_ratio = confidence_ratio"
            ),
        )
    )


@pytest.mark.parametrize(
    ("shape", "share", "min_count"), [((300, 70), 0.6, 115), ((1500, 40), 0.5, 150)]
)
def test_full_baskets_equal_the_product_of_their_columns(con, shape, share, min_count):
    """These call for bitmaps, after lists or after masks. Few itemsets of four are frequent."""
    held = np.random.default_rng(0).random(shape) < share
    held = np.concatenate([held, held[:100], held[:30], *[held[:10]] * 4])
    expected, level = {}, {(): np.ones(len(held), bool)}
    while level := {
        (*items, n): both
        for items, rows in level.items()
        for n in range(items[-1] + 1 if items else 0, shape[1])
        if (both := rows & held[:, n]).sum() >= min_count
    }:
        expected |= {tuple(f"{n:02}" for n in items): rows.sum() for items, rows in level.items()}
    baskets = [[(f"{n:02}", 0) for n in np.flatnonzero(row)] for row in held]
    result = mine(con, baskets, min_count=min_count, min_confidence=1)
    assert max(map(len, expected)) >= 4
    assert itemsets(result.itemsets) == expected


def test_a_few_long_baskets_among_many_short_ones_need_little_memory():
    rng = random.Random(0)
    crawls = [[(f"c{n}", 0) for n in rng.sample(range(130), 117)] for _ in range(300)]
    visits = [[(str(n), 0) for n in rng.sample(range(500), 3)] for _ in range(30_000)]
    con = duckdb.connect(config={"memory_limit": "500MB", "threads": 2, "temp_directory": ""})
    result = mine(con, crawls + visits, min_count=100, min_confidence=1)
    assert len(rows(result.itemsets.filter("size = 3"), "size")) == math.comb(130, 3)


def test_a_repeated_item_is_not_taken_for_another(con):
    baskets = [[(f"{n:03}", 0)] * copies for n in range(400) for copies in (1, 2, 3, 4)]
    assert column(mine(con, baskets, min_count=1).itemsets, "count") == [4] * 400


@pytest.mark.parametrize(
    "owner",
    [
        "n // 3",
        "-(n // 3)",
        "n % 100000",
        "if(n = 299999, 0, n // 3)",
        "(n // 3)::varchar",
    ],
)
def test_transactions_are_counted_whatever_the_order_of_their_ids(con, owner):
    source = con.sql(f"select {owner} as t, n % 3 as i from range(300000) as numbers (n)")
    result = minedb.mine(con, source, transaction="t", item="i")
    assert column(result.runs, "transactions") == [100_000]
