"""Itemsets, rules and time measures against the paper, brute force and other miners."""

import gzip
import itertools
import math
import random
import re
from fractions import Fraction

import duckdb
import oracle
import pytest
from helpers import (
    DATA,
    column,
    events,
    everything,
    itemsets,
    mine,
    needs_data,
    outcomes,
    rows,
    rules,
)

import minedb

TABLE_2 = [
    list(zip(items, times, strict=True))
    for items, times in [
        ("ABC", (0, 4, 5)),
        ("BA", (0, 100)),
        ("ABDG", (0, 4, 4, 67)),
        ("ABG", (0, 2, 4)),
        ("AD", (0, 6)),
        ("BD", (0, 8)),
        ("ABG", (0, 5, 10)),
    ]
]
TIME_COUNTS = "forward_count, backward_count, time_count"


def test_table_1_of_the_paper(con):
    result = mine(con, ["ABC", "AC", "AD", "BEF"], min_support=0.5)
    assert rules(result.rules, "support, confidence")[("A",), ("C",)] == (0.5, 2 / 3)
    assert set(column(result.rules, "forward_support")) == {None}


def test_table_2_of_the_paper(con):
    found = rules(mine(con, TABLE_2).rules, "confidence, forward_support, forward_confidence")
    assert found[("A",), ("B",)][1:] == (4 / 7, 4 / 6)
    assert found[("G",), ("A",)] == (1, 0, 0)


def test_ratio_bands_count_the_one_to_one_rules(con):
    result = mine(con, TABLE_2, window=(-5, 5), detector="ratio", min_confidence=0)
    timed = oracle.first_times(TABLE_2)
    ratios = [
        Fraction(oracle.time_counts(timed, left, right, (-5, 5))[2], count)
        for (left, right), count in rules(result.rules).items()
        if len(left + right) == 2
    ]
    edges = [Fraction(n, 10) for n in (10, 6, 5, 4, 3, 2, -1)]
    assert column(result.ratio_bands, "rules") == [
        sum(low < r <= high for r in ratios) for high, low in itertools.pairwise(edges)
    ]
    assert sum(column(result.ratio_bands, "artificial")) == sum(ratio > 0.5 for ratio in ratios)


def test_a_wider_window_never_counts_fewer(con):
    counts = [
        rules(mine(con, TABLE_2, window=window).rules, "time_count")
        for window in [(0, 0), (0, 5), (-4, 5), (-4, 70), (-math.inf, math.inf)]
    ]
    for sides, count in rules(minedb.open(con).rules).items():
        series = [each[sides] for each in counts]
        assert series == sorted(series)
        assert (series[0], series[-1]) == (0, count)


def test_an_item_without_a_time_counts_in_no_time_measure(con):
    result = mine(con, [[("A", 0), ("B", 1)], [("A", 5), ("B", 1)], [("A", 0), ("B", None)]])
    assert rules(result.rules, f"count, {TIME_COUNTS}")[("A",), ("B",)] == (3, 1, 1, 2)


def test_support_is_compared_as_typed(con):
    result = mine(con, ["AB"] * 7 + ["C"] * 93, min_support=0.07)
    assert itemsets(result.itemsets).keys() == {("A",), ("B",), ("C",), ("A", "B")}


def test_confidence_is_compared_as_typed(con):
    assert (("A",), ("B",)) in rules(
        mine(con, ["AB"] * 3 + ["A"] + ["C"] * 6, min_confidence=0.75).rules
    )
    assert rules(mine(con, ["AB", "AB", "B"], min_confidence=1).rules) == {(("A",), ("B",)): 2}


def test_a_repeated_item_counts_once(con):
    result = mine(con, ["ABB", "A"])
    assert itemsets(result.itemsets)[("B",)] == 1
    assert rules(result.rules, "confidence")[("A",), ("B",)] == 0.5


def test_rows_with_nulls_are_ignored_and_reported(con):
    table = con.sql("from (values (1, 'A'), (1, null), (2, 'A'), (null, 'B')) v(t, i)")
    result = minedb.mine(con, table, transaction="t", item="i", min_count=1)
    assert itemsets(result.itemsets, "count, support") == {("A",): (2, 1)}
    assert outcomes(result) == {"event": 2, "ignored": 2}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_support": 0}, "above 0"),
        ({"min_support": 10}, r"0\.1.*--min-count"),
        ({"min_support": 0.1, "min_count": 2}, "not both"),
        ({"window": (5, -5)}, "t1 above t2"),
        ({"window": (math.nan, 1)}, "two numbers"),
        ({"min_confidence": "high"}, "must be a number"),
        ({"min_suport": 0.1}, "did you mean 'min_support'"),
        ({"exclude": "("}, "not valid"),
        ({"keywords": True}, "only to access logs"),
        ({"split": "1m"}, "needs times"),
    ],
)
def test_senseless_options_are_refused(con, options, message):
    with pytest.raises(minedb.UsageError, match=message):
        mine(con, ["AB"], **options)


def test_nothing_frequent_gives_empty_tables_and_the_highest_support(con):
    result = mine(con, ["A", "A", "B", "C", "D"], min_support=0.9)
    assert rows(result.rules, "antecedent, lift, forward_support") == rows(result.itemsets) == []
    assert "highest support is 40%" in result.summary(200)


def test_an_empty_table_says_so(con):
    assert "nothing was left to mine" in mine(con, [], clusters=2).summary()


def test_every_split_is_a_rule(con):
    result = mine(con, ["ABC"] * 2, clusters=2)
    assert (len(itemsets(result.itemsets)), len(rules(result.rules))) == (7, 12)
    assert rows(result.clusters, "cluster, transactions") == [(1, 2)]


@pytest.mark.parametrize(
    ("antecedent", "consequent"), [(None, "^[EF]$"), ("[ABC]", None), ("[A-D]", "[C-F]")]
)
@pytest.mark.parametrize("max_consequent", [None, 1])
def test_sides_can_be_constrained(con, antecedent, consequent, max_consequent):
    rng = random.Random(1)
    baskets = [rng.sample("ABCDEF", rng.randint(1, 6)) for _ in range(40)]
    result = mine(
        con,
        baskets,
        min_count=3,
        antecedent=antecedent,
        consequent=consequent,
        max_consequent=max_consequent,
    )
    assert rules(result.rules) == {
        (left, right): count
        for (left, right), count in oracle.rules(oracle.itemsets(baskets, 3), "0.3").items()
        if all(re.search(antecedent or "", item) for item in left)
        and all(re.search(consequent or "", item) for item in right)
        and len(right) <= (max_consequent or 6)
    }
    assert column(result.runs, "transactions") == [40]


def test_a_fixed_consequent(con):
    found = rules(mine(con, [["A", "B", "buy"]] * 2, consequent="buy").rules)
    assert found.keys() == {(left, ("buy",)) for left in [("A",), ("B",), ("A", "B")]}


def test_max_size_leaves_the_last_flags_unknown(con):
    result = mine(con, ["ABC"] * 2, max_size=2)
    assert set(rows(result.itemsets, "size, closed, maximal")) == {
        (1, False, False),
        (2, None, None),
    }
    assert column(result.runs, "truncated") == [False]


@pytest.mark.parametrize(
    ("budget", "longest_itemset", "longest_rule"),
    [(4, 0, 0), (15, 2, 1), (31, 5, 2), (80, 5, 3), (180, 5, 5)],
)
def test_the_budget_leaves_out_whole_sizes(con, budget, longest_itemset, longest_rule):
    result = mine(con, ["ABCDE"], max_results=budget)
    frequent = oracle.itemsets(["ABCDE"], 1)
    assert itemsets(result.itemsets) == {
        i: n for i, n in frequent.items() if len(i) <= longest_itemset
    }
    assert rules(result.rules) == {
        s: n for s, n in oracle.rules(frequent, 0).items() if len(s[0] + s[1]) <= longest_rule
    }
    assert column(result.runs, "truncated") == [budget < 180]


def test_one_huge_basket_stops_at_the_budget(con):
    result = mine(con, [["x", "y"]] * 1000 + [[f"i{n}" for n in range(40)]])
    sizes = dict(result.itemsets.aggregate("size, count(*)").fetchall())
    assert sizes == {1: 42, 2: 781, **{size: math.comb(40, size) for size in (3, 4, 5)}}
    assert "size 6" in result.summary(500)
    assert "--max-size" in result.summary(500)


def test_a_basket_too_long_for_pairs_stops_at_single_items(con):
    result = mine(con, [[f"i{n}" for n in range(20_000)]])
    assert result.itemsets.aggregate("max(size), count(*)").fetchall() == [(1, 20_000)]
    assert "more than 10,000 frequent items" in result.summary(500)


def test_memory_follows_the_pairs_that_occur():
    con = duckdb.connect(config={"memory_limit": "150MB", "temp_directory": "", "threads": 2})
    result = mine(con, [[f"i{n}", f"i{(n + 1) % 5000}"] for n in range(5000)])
    assert len(itemsets(result.itemsets)) == 10_000


def test_auto_support_falls_until_there_are_rules(con):
    pairs = [[f"a{n}", f"b{n}"] for n in range(10)]
    result = mine(con, pairs * 12 + [["other"]] * 1880, min_support="auto")
    assert rows(result.runs, "min_support, min_count, rules") == [(0.005, 10, 20)]
    result = mine(con, pairs * 4 + [["other"]] * 1960, min_support="auto", schema="floor")
    assert rows(result.runs, "min_count, rules") == [(5, 0)]


def test_results_depend_on_neither_order_nor_threads():
    rng = random.Random(2)
    baskets = [[(rng.choice("ABCDEFG"), rng.randrange(90)) for _ in range(5)] for _ in range(300)]
    table = events(baskets)
    shuffled = table.take(rng.sample(range(len(table)), len(table)))
    first, second = (
        everything(
            minedb.mine(
                duckdb.connect(config={"threads": threads}),
                data,
                transaction="t",
                item="i",
                time="s",
            )
        )
        for threads, data in [(4, table), (1, shuffled)]
    )
    assert first == second
    assert len({found[0] for found in first[0].values()}) == len(first[0]) > 50


@needs_data
def test_chess_equals_spmf(con):
    expected = {}
    with gzip.open(DATA / "baskets/chess.itemsets-2500.txt.gz", "rt") as listing:
        for entry in listing:
            items, count = entry.split("#SUP:")
            expected[tuple(sorted(items.split()))] = int(count)
    result = minedb.run(
        con, DATA / "baskets/chess.dat.gz", format="baskets", min_count=2500, max_consequent=1
    )
    assert len(expected) == 11_493
    assert itemsets(result.itemsets) == expected
