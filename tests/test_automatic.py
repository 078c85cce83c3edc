"""The evidence detector, dropping what it finds, and recommendation."""

import random

import pytest
from helpers import cli, column, line, mine, outcomes, rows, rules, write
from truth import wrong_rules

import minedb
from minedb.simulator import Shop, simulate

PAPERS_CASES = {
    "/start.htm": "redirect hop",
    "/home.htm": "redirect hop",
    "/showit.htm": "embedded request",
    "/poll/resultspoll.htm": "form result",
}


def kinds(result):
    return dict(rows(result.automatic_pages, "page, kind"))


def think(rng):
    return 1 + rng.lognormvariate(2, 0.8)


@pytest.mark.parametrize(
    "shop",
    [
        Shop(seed=11, think=40),
        Shop(seed=12, think=5),
        Shop(seed=13, think=5, referrers=False),
        Shop(seed=14, think=15, redirect_delay=12),
        Shop(seed=15, think=20, embed_delay=4),
        Shop(seed=16, think=10, redirect_delay=8, embed_delay=1, referrers=False),
    ],
    ids=lambda shop: f"seed {shop.seed}",
)
def test_evidence_errs_rarely_and_half_as_often_as_the_ratio(shop, tmp_path):
    total, wrong = wrong_rules(shop, tmp_path / "a.log")
    assert len(wrong["evidence"]) <= min(0.02 * total, len(wrong["ratio"]) / 2), wrong["evidence"]


def test_the_papers_three_cases(con):
    result = minedb.run(con, demo=True)
    assert kinds(result) == PAPERS_CASES
    best = {item for left, right in rules(result.best_rules) for item in left + right}
    assert best
    assert not best & PAPERS_CASES.keys()
    marked = rules(result.rules, "artificial")
    assert marked[("/poll/index.htm", "/poll/submitpoll.htm"), ("/poll/resultspoll.htm",)]
    assert not marked[("/poll/index.htm",), ("/poll/resultspoll.htm", "/poll/submitpoll.htm")]


@pytest.mark.parametrize("referrers", [True, False])
def test_beacons_api_calls_and_images_without_an_extension(con, referrers):
    rng, log = random.Random(0), []
    for visitor in range(150):
        now, previous = visitor * 100.0, "-"
        for page in rng.sample(["/a", "/b", "/c", "/d", "/gallery", "/inbox"], 3):
            here = f"https://site.example{page}"
            requests = [
                (page, 0, "GET", previous),
                ("/collect", rng.uniform(0.1, 0.9), "POST", here),
            ]
            requests += [(f"/img/{n}", rng.uniform(0.1, 0.9), "GET", here) for n in range(3)] * (
                page == "/gallery"
            )
            stay = think(rng) + 100 * (page == "/inbox")
            requests += [("/api/unread", beat, "GET", here) for beat in (30, 60, 90)] * (
                page == "/inbox"
            )
            for path, delay, method, referrer in requests:
                log.append(
                    (
                        now + delay,
                        line(
                            path,
                            int(now + delay),
                            f"192.0.2.{visitor}",
                            method=method,
                            referrer=referrer if referrers else "-",
                        ),
                    )
                )
            now, previous = now + stay, here
    result = minedb.run(con, write("a.log", *(text for _, text in sorted(log))), max_size=2)
    assert kinds(result) == dict.fromkeys(
        ["/collect", "/api/unread", "/img/0", "/img/1", "/img/2"], "embedded request"
    )


def test_the_time_taken_explains_a_slow_answer(con):
    rng, log = random.Random(0), []
    for visitor in range(30):
        taken, client = rng.uniform(4, 40), f"192.0.2.{visitor}"
        log += [
            line("/page", 0, client, tail=" 0.01"),
            line("/slow", int(taken), client, tail=f" {taken:.3f}"),
        ]
    pasted = (
        '$remote_addr - - [$time_local] "$request" $status $_ "$_" "$http_user_agent" $request_time'
    )
    assert kinds(minedb.run(con, write("a.log", *log))) == {}
    assert kinds(minedb.run(con, "a.log", format=pasted)) == {"/slow": "embedded request"}


def test_with_only_times_the_delays_decide(con):
    rng = random.Random(0)
    baskets = [
        [("page", 0), ("pixel", rng.choice([0, 0, 1])), ("next", 1 + think(rng))]
        for _ in range(100)
    ]
    result = mine(con, baskets)
    assert list(kinds(result)) == ["pixel"]
    marked = rules(result.rules, "artificial")
    assert (marked[("page",), ("pixel",)], marked[("page",), ("next",)]) == (True, False)


@pytest.mark.parametrize("step", [0, 1, 30, 60])
def test_times_that_are_no_persons_clock_are_no_evidence(con, step):
    assert kinds(mine(con, [[(item, n * step) for n, item in enumerate("ABCD")]] * 50)) == {}


def test_dropping_leaves_one_request_for_each_action(con):
    requests = list(simulate(Shop(seed=3, machines=0)))
    result = minedb.run(con, write("a.log", *map(str, requests)), drop_automatic=True)
    found = column(result.request_outcomes.order("line"), "outcome")
    views = [
        (r, o) for r, o in zip(requests, found, strict=True) if o in ("page view", "automatic")
    ]
    assert sum(r.automatic != (outcome == "automatic") for r, outcome in views) <= 0.005 * len(
        views
    )
    by_hand = [
        outcome for r, outcome in views if r.url == "/poll/resultspoll.htm" and not r.automatic
    ]
    assert set(by_hand) == {"page view"}
    assert outcomes(result)["page view"] == len(rows(result.page_views))
    assert kinds(result) == PAPERS_CASES
    ((before, after),) = rows(result.runs, "rules_before, rules")
    assert before > after > 0
    assert "Before automatic requests were dropped" in result.summary()


def visits(*orders):
    rng = random.Random(0)
    return [
        [(item, n * 600 + rng.randrange(500)) for n, item in enumerate(order)] for order in orders
    ]


def test_recommendations_follow_forward_rules_and_name_them(con):
    result = mine(
        con, visits(*["ABC"] * 8, *["AD"] * 10, *["BE"] * 10, *["ZA"] * 2, *["P"] * 40), min_count=2
    )
    ids = rules(result.rules, "rule_id")
    offers = rows(result.recommend(["A", "B"], 4), "item, basis, rule_id")
    assert offers == [
        ("C", "rule", ids[("A", "B"), ("C",)]),
        ("E", "rule", ids[("B",), ("E",)]),
        ("D", "rule", ids[("A",), ("D",)]),
        ("P", "popular", None),
    ]
    assert rows(result.recommend(["C"], 2), "item, basis") == [("P", "popular"), ("A", "popular")]
    assert (
        column(result.recommend([], 1), "item")
        == column(result.recommend("unknown", 1), "item")
        == ["P"]
    )


def test_every_interface_recommends_alike_and_never_an_automatic_or_seen_page(con):
    seen = ["/", "/red/barolo.htm"]
    offered = column(minedb.run(con, demo=True).recommend(seen, 50), "item")
    assert offered[0] == "/red/rioja.htm"
    assert not set(offered) & {*seen, *PAPERS_CASES}
    assert column(con.sql(f"from minedb.recommend({seen}, 50)"), "item") == offered
    cli("run", "--demo")
    printed = cli("recommend", *seen, "-k", 50, "--demo", "--output", "csv").stdout
    assert [row.split(",")[0] for row in printed.splitlines()[1:]] == offered


@pytest.mark.parametrize("drop_automatic", [False, True])
def test_the_end_of_a_redirect_chain_recommends_as_its_start(con, drop_automatic):
    result = minedb.run(con, demo=True, drop_automatic=drop_automatic)
    offers = rows(result.recommend("/home.htm"), "item, basis")
    assert offers[0] == ("/red/index.htm", "rule")
    assert offers == rows(result.recommend("/"), "item, basis")
