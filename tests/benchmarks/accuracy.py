"""How often the detector and the recommendations are right."""

import statistics
import time
from collections import Counter, defaultdict
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path

import duckdb
from helpers import DATA, events, rows
from truth import wrong_rules

import minedb
from minedb.simulator import Shop

SEEDS = range(1000, 1005)
SHAPES = {
    "the demo's shape": Shop(),
    "5 s a page": Shop(think=5),
    "12 s a page, widely spread": Shop(think=12, think_spread=1.2),
    "40 s a page": Shop(think=40),
    "redirects of 6 s": Shop(redirect_delay=6),
    "slow embedded requests": Shop(embed_delay=2.5, think=20),
    "no referrers": Shop(referrers=False, think=15),
    "no referrers, 6 s a page": Shop(referrers=False, think=6),
    "300 visits": Shop(visits=300),
}
SITES = {
    "nasa-19950801": ("logs/nasa-19950801.tsv.gz", {}),
    "yoochoose": (
        "events/yoochoose.tsv.gz",
        {"transaction": "SessionId", "item": "ItemId", "time": "Time"},
    ),
}
SETTINGS = {
    "the defaults": {},
    "count 1, pairs": {"min_count": 1, "min_confidence": 0, "max_size": 2},
    "count 2, triples": {"min_count": 2, "min_confidence": 0.005, "max_size": 3},
}
LONGEST_PREFIX, OFFERS = 20, 5


def detector():
    print(f"\nOne-to-one rules that each detector gets wrong, over {len(SEEDS)} seeds")
    for name, shop in SHAPES.items():
        runs = [wrong_rules(replace(shop, seed=seed), Path("truth.log")) for seed in SEEDS]
        total = sum(rules for rules, _ in runs)
        shares = (
            f"{kind} {sum(len(wrong[kind]) for _, wrong in runs) / total:6.2%}"
            for kind in ("evidence", "ratio")
        )
        print(f"  {name:32}{total:6,} rules  ", "  ".join(shares))


def recommendations():
    for site, (path, columns) in SITES.items():
        sessions = _sessions(DATA / path, columns)
        earlier, later = sessions[: len(sessions) * 4 // 5], sessions[len(sessions) * 4 // 5 :]
        trails = [list(dict.fromkeys(page for page, _ in session)) for session in later]
        cases = [(t[:n], t[n]) for t in trails for n in range(1, min(len(t), LONGEST_PREFIX))]
        visits = Counter(page for session in earlier for page in dict(session))
        popular = [page for page, _ in visits.most_common(LONGEST_PREFIX + OFFERS)]
        print(f"\n{site}: hit rate at {OFFERS}, in {len(cases):,} cases")
        print(f"  most popular {_hit_rate(cases, popular, lambda _: []):.3f}")
        print(f"  first-order Markov chain {_hit_rate(cases, popular, _markov(earlier)):.3f}")
        for name, options in SETTINGS.items():
            _rate_rules(name, earlier, cases, popular, options)


def _rate_rules(name, earlier, cases, popular, options):
    columns = {"transaction": "t", "item": "i", "time": "s", "max_consequent": 1}
    result, seconds = minedb.mine(duckdb.connect(), events(earlier), **columns, **options), []

    def recommend(seen):
        start = time.perf_counter()
        offers = result.recommend(seen, OFFERS).fetchall()
        seconds.append(time.perf_counter() - start)
        return [item for item, *_ in offers]

    ours, plain = _hit_rate(cases, [], recommend), _hit_rate(cases, popular, _confident(result))
    print(
        f"  {name}, {rows(result.runs, 'rules')[0][0]:,} rules: plain confidence {plain:.3f}, "
        f"recommend {ours:.3f}, in {statistics.median(seconds) * 1000:.1f} ms"
    )


def _sessions(path, columns):
    """Each session's (page, seconds), without automatic pages, in order of time."""
    con = duckdb.connect()
    minedb.run(con, path, max_size=1, **columns)
    found = con.sql("""
        select list((page, epoch(ts)) order by ts, request_id) from minedb.page_views
        anti join minedb.automatic_pages using (page)
        group by session_id order by min(ts), session_id
    """)
    return [session for (session,) in found.fetchall()]


def _hit_rate(cases, fallback, rank):
    return statistics.mean(
        coming in [p for p in dict.fromkeys(rank(seen) + fallback) if p not in seen][:OFFERS]
        for seen, coming in cases
    )


def _markov(sessions):
    """Moves between first visits, which predicts new pages better than moves between all views."""
    moves = defaultdict(Counter)
    for session in sessions:
        for page, following in pairwise(dict(session)):
            moves[page][following] += 1
    return lambda seen: [page for page, _ in moves[seen[-1]].most_common()]


def _confident(result):
    offers = defaultdict(list)
    for left, (right,), confidence in rows(result.rules, "antecedent, consequent, confidence"):
        offers[tuple(left)].append((-confidence, right))

    def rank(seen):
        sides = (side for size in (1, 2, 3) for side in combinations(sorted(seen), size))
        return [page for _, page in sorted(o for side in sides for o in offers.get(side, ()))]

    return rank


PARTS = [detector, recommendations]
