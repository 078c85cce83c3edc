"""What is derived from a rule's counts."""

import gzip
import random

import pandas as pd
import pytest
from helpers import (
    DATA,
    mine,
    needs_data,
    rows,
    rules,
)
from mlxtend.frequent_patterns import association_rules, fpgrowth
from mlxtend.preprocessing import TransactionEncoder
from scipy.stats import hypergeom

import minedb


def test_a_rule_keeps_its_id_in_other_data(con):
    here = rules(mine(con, ["AB"]).rules, "rule_id")
    there = rules(mine(con, ["ZAB", "QB", "BA"]).rules, "rule_id")
    assert here.items() <= there.items()
    assert here[("A",), ("B",)] != here[("B",), ("A",)]


def test_p_values_are_fishers(con):
    rng = random.Random(3)
    baskets = [
        [i for i in "ABCD" if rng.random() < 0.4]
        + ["E"] * (n % 9 > 0)
        + ["F", "G"] * (n % 50 == 0)
        + ["H"]
        for n in range(3000)
    ]
    result = mine(con, baskets, min_confidence=0, max_size=3)
    found = rows(
        result.rules.join(result.rule_tests, "rule_id"),
        "count, antecedent_count, consequent_count, p_value, adjusted_p_value",
    )
    assert len(found) > 300
    for count, left, right, p, adjusted in found:
        assert p == pytest.approx(hypergeom.sf(count - 1, 3000, left, right), rel=1e-6)
        assert adjusted == min(p * len(found), 1)


@needs_data
def test_measures_equal_mlxtends_on_groceries(con):
    path = DATA / "baskets/groceries.csv.gz"
    with gzip.open(path, "rt") as text:
        baskets = [[item.strip() for item in entry.split(",") if item.strip()] for entry in text]
    encoder = TransactionEncoder().fit(baskets)
    frame = pd.DataFrame(encoder.transform(baskets), columns=encoder.columns_)
    theirs = association_rules(
        fpgrowth(frame, 0.003, use_colnames=True), len(frame), min_threshold=0.2001
    )
    names = [
        "support",
        "confidence",
        "lift",
        "leverage",
        "conviction",
        "jaccard",
        "kulczynski",
        "certainty",
    ]
    ours = rules(
        minedb.run(con, path, format="baskets", min_support=0.003, min_confidence=0.2001).rules,
        ", ".join([*names, "zhang"]),
    )
    assert len(ours) == len(theirs) > 2000
    for rule in theirs.to_dict("records"):
        sides = tuple(sorted(rule["antecedents"])), tuple(sorted(rule["consequents"]))
        assert ours[sides] == pytest.approx([rule[name] for name in [*names, "zhangs_metric"]])
