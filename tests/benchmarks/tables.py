"""From a table in DuckDB to rules, beside the other miners."""

import math
import statistics
from functools import partial

import miners
from baskets import write_table
from measure import apart, compare, job

GROWN_TO = 600_000
# The data set, the support, and whether its items are text.
TUNED_ON = [
    ("retail", 0.01, False),
    ("retail", 0.001, False),
    ("bms-webview-2", 0.002, False),
    ("nasa-jul95", 0.002, False),
    ("T10I4D100K", 0.001, False),
    ("connect", 0.8, False),
    ("mushroom", 0.2, False),
    ("fifa-worldcup98", 0.315, False),
    ("chess", 0.7, False),
    ("groceries", 0.001, True),
    ("nasa-jul95", 0.01, True),
    ("bms-webview-2", 0.001, True),
]
KEPT_ASIDE = [
    ("T10I4D100K", 0.0003, False),
    ("fifa-worldcup98", 0.4, False),
    ("retail", 0.003, True),
    ("mushroom", 0.15, True),
]
ALGORITHMS = {
    "pyfim": ("fpgrowth", "eclat"),
    "rusket": ("fpgrowth", "eclat", "lcm", "negfin"),
    "fastapriori": ("fast", "classic"),
    "mlxtend": ("fpgrowth",),
}


def grown():
    ratios = [_race(*case, grown_to=GROWN_TO) for case in TUNED_ON + KEPT_ASIDE]
    mean = statistics.geometric_mean(ratios)
    print(f"\nThe fastest peer takes {mean:.2f} times minedb's time, as a geometric mean.")


def repeated():
    _race("retail", 0.01, False, repeats=10)
    _race("connect", 0.9, False)


def as_they_are():
    for case in TUNED_ON[:5]:
        _race(*case)


def time_measures():
    for name, support in [("retail", 0.01), ("retail", 0.001), ("nasa-jul95", 0.005)]:
        mine, title = _contender(name, support, False, grown_to=GROWN_TO)
        timed = partial(mine, miners.with_minedb, time="s")
        contenders = {
            "without times": mine(miners.with_minedb),
            "with all time measures": timed(detector="ratio"),
            "and the evidence detector": timed(),
        }
        compare(title, contenders)


def _contender(name, support, as_text, **growth):
    path, transactions = apart(write_table, name, as_text=as_text, **growth)
    min_count = math.ceil(support * transactions)
    title = f"{name}, {transactions:,} baskets{' of text' * as_text}, support {support:.2%}"
    return partial(job, miners.mine_table, path=path, min_count=min_count), title


def _race(*case, **growth):
    mine, title = _contender(*case, **growth)
    peers = {
        f"{peer} {algorithm}": mine(getattr(miners, f"with_{peer}"), algorithm=algorithm)
        for peer, algorithms in ALGORITHMS.items()
        for algorithm in algorithms
    }
    if "repeats" in growth:  # on some perturbed data, its loader leads to other counts
        peers["rusket eclat, by its own loader"] = mine(
            miners.with_rusket, algorithm="eclat", own_loader=True
        )
    medians = compare(title, {"minedb": mine(miners.with_minedb), **peers}, rivals=True)
    ours = medians.pop("minedb")
    floor = mine(miners.rusket_itemsets)().seconds
    print(f"  {ours.answer[0]:,} rules. rusket takes {floor:.3f} s for the itemsets alone.")
    return min(median.seconds for median in medians.values()) / ours.seconds


PARTS = [grown, repeated, as_they_are, time_measures]
