"""K-Apriori against scipy, scikit-learn and brute force."""

import random
from fractions import Fraction

import duckdb
import numpy as np
import oracle
import pyarrow as pa
import pytest
from helpers import column, itemsets, mine, rows, rules, write
from planted import planted
from scipy import signal
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

import minedb
from minedb.clusters.wiener import wiener


def dense(binary, window):
    transformed = wiener(np.array(binary, np.uint8), window)
    return np.array([transformed.row(number) for number in range(len(binary))])


def scipys(binary, window):
    with np.errstate(all="ignore"):
        return np.array(
            [
                signal.wiener(row, window) if window > 1 and row.any() else row
                for row in binary.astype(float)
            ]
        )


def labels(result):
    return np.array(column(result.cluster_members.order("transaction_id"), "cluster"))


@pytest.mark.parametrize("window", [1, 3, 5, 9])
def test_wiener_equals_scipys(window):
    rng = np.random.default_rng(window)
    binary = rng.random((200, 31)) < rng.random((200, 1))
    assert np.allclose(dense(binary, window), scipys(binary, window), rtol=0, atol=1e-12)
    assert np.isfinite(dense([[0] * 9, [1] * 9], window)).all()


def test_wieners_worked_example():
    assert dense([[1, 0, 0, 0, 1, 1, 1, 0]], 3)[0] == pytest.approx(
        [0.5, 0.25, 0, 0.25, 0.75, 1, 0.75, 0.25]
    )


@pytest.mark.parametrize(("size", "k", "window"), [(500, 3, 3), (800, 6, 1), (12_000, 4, 5)])
def test_inertia_is_within_a_percent_of_scikit_learns(con, size, k, window):
    rng = np.random.default_rng(k)
    binary = rng.random((size, 24)) < (rng.random((5, 24)) ** 3)[rng.integers(5, size=size)]
    header = ",".join(f"c{n}" for n in rng.permutation(24))  # the file's order, not the names'
    np.savetxt("m.csv", binary, "%d", ",", header=header, comments="")
    found = labels(
        minedb.run(con, "m.csv", format="matrix", clusters=k, wiener_window=window, max_size=1)
    )
    points = scipys(binary, window)
    ours = sum(
        ((points[found == c] - points[found == c].mean(axis=0)) ** 2).sum() for c in set(found)
    )
    assert ours <= 1.01 * KMeans(k, n_init=10, random_state=0).fit(points).inertia_


def test_each_cluster_equals_brute_force_on_its_members(con):
    rng = random.Random(0)
    baskets = [
        [(rng.choice(items), rng.randrange(60)) for _ in range(4)]
        for items in ["ABCD", "CDEF", "AFGH"] * 30
    ]
    result = mine(con, baskets, clusters=3, min_support=0.2, min_confidence=0.5)
    timed, found = oracle.first_times(baskets), labels(result)
    everywhere, plain = oracle.itemsets(timed, 1), rules(result.rules)
    for cluster in (1, 2, 3):
        members = [basket for basket, label in zip(timed, found, strict=True) if label == cluster]
        frequent = oracle.itemsets(members, Fraction(len(members), 5))
        assert itemsets(
            result.cluster_itemsets.filter(f"cluster = {cluster}"),
            "count, support, overall_support",
        ) == {
            items: (count, count / len(members), everywhere[items] / 90)
            for items, count in frequent.items()
        }
        columns = (
            "count, forward_count, backward_count, time_count, overall_confidence, "
            "missed_by_apriori"
        )
        assert rules(result.cluster_rules.filter(f"cluster = {cluster}"), columns) == {
            (x, y): (
                count,
                *oracle.time_counts(members, x, y, (-25, 25)),
                everywhere[tuple(sorted(x + y))] / everywhere[x],
                (x, y) not in plain,
            )
            for (x, y), count in oracle.rules(frequent, "0.5").items()
        }
    assert rows(result.apriori_comparison, "confidence, apriori_rules, k_apriori_rules") == [
        (
            c / 10,
            *(
                len(rows(table.filter(f"count * 10 >= {c} * antecedent_count")))
                for table in (result.rules, result.cluster_rules)
            ),
        )
        for c in range(5, 11)
    ]


def test_one_cluster_is_plain_apriori(con):
    result = minedb.run(con, demo=True, clusters=1, max_size=3)
    columns = ", ".join(
        name for name in result.rules.columns if name not in ("antecedent", "consequent")
    )
    assert rules(result.cluster_rules, columns) == rules(result.rules, columns)
    assert not any(column(result.cluster_rules, "missed_by_apriori"))


def test_clusters_depend_on_the_seed_alone():
    table, _ = planted(9000, 2, 40)
    shuffled = table.take(np.random.default_rng(0).permutation(len(table)))
    first, second = (
        labels(
            minedb.mine(
                duckdb.connect(config={"threads": threads}),
                data,
                transaction="t",
                item="i",
                clusters=5,
                seed=7,
                max_size=1,
            )
        )
        for threads, data in [(4, table), (1, shuffled)]
    )
    assert (first == second).all()


@pytest.mark.parametrize("segments", [2, 4, 7])
def test_planted_segments_and_their_hidden_rule_are_found(con, segments):
    table, truth = planted(3000, segments, 140, seed=segments)
    holders = np.flatnonzero(truth == 0)[::8]
    rare = pa.table({"t": np.repeat(holders, 2), "i": ["/rare/x", "/rare/y"] * len(holders)})
    result = minedb.mine(
        con,
        pa.concat_tables([table, rare]),
        transaction="t",
        item="i",
        clusters="auto",
        min_support=0.1,
    )
    assert column(result.cluster_scores.filter("chosen"), "clusters") == [segments]
    assert adjusted_rand_score(truth, labels(result)) >= 0.9
    assert rules(
        result.cluster_rules.filter("'/rare/y' in consequent and len(antecedent) = 1"),
        "missed_by_apriori",
    )[("/rare/x",), ("/rare/y",)]
    assert all(
        int(page[-4:]) % (140 // segments) < 12
        for pages in column(result.clusters, "distinctive")
        for page in pages
    )


@pytest.mark.parametrize("k", [5, "auto"])
def test_fewer_distinct_rows_than_clusters(con, k):
    result = minedb.run(con, write("m.csv", "A,B\n1,1\n1,1\n0,0\n"), format="matrix", clusters=k)
    assert rows(result.clusters, "cluster, transactions") == [(1, 2), (2, 1)]
