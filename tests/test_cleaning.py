"""Which requests are page views, whose they are, and where sessions end."""

from collections import Counter

import pytest
from helpers import BROWSER, DATA, column, line, needs_data, outcomes, rows, write

import minedb
from minedb.simulator import MACHINES, Shop, simulate


def run(con, *lines, **options):
    return minedb.run(con, write("a.log", *lines), **options)


def sessions(result):
    grouped = result.page_views.aggregate("session_id, list(page order by ts, page) as pages")
    return sorted(column(grouped, "pages"))


def test_cleaning_marks_and_never_deletes(con):
    result = run(
        con,
        line("/page"),
        line("/moved", status=301),
        line("/form", method="POST"),
        line("/phone", agent="Mozilla/5.0 (Linux; Android 9; CUBOT X19) Chrome/80 Mobile"),
        line("/logo.PNG?v=2"),
        line("/gone", status=404),
        line("/page", method="HEAD"),
        line("/page", agent="Googlebot/2.1"),
        line("/page", agent="kube-probe/1.29"),
    )
    assert outcomes(result) == {"page view": 4, "asset": 1, "error": 1, "other method": 1, "bot": 2}
    assert Counter(column(result.request_outcomes, "outcome")) == outcomes(result)


def test_sessions_follow_time_and_not_the_order_of_lines(con):
    result = run(
        con, line("/c", 2400), line("/a", 0), line("/b", 1200), line("/d", 4200), line("/e", 6001)
    )
    assert sessions(result) == [["/a", "/b", "/c", "/d"], ["/e"]]
    assert rows(result.sessions.order("session_id"), "session_id, visitor_id, pages") == [
        (1, 1, 4),
        (2, 1, 1),
    ]


def test_a_visitor_is_an_address_and_an_agent(con):
    log = [
        line("/a", client="192.0.2.1:1"),
        line("/b", 60, client="192.0.2.1:2"),
        line("/c", 90, agent="Other/1"),
    ]
    assert sessions(run(con, *log)) == [["/a", "/b"], ["/c"]]
    assert sessions(run(con, *log, visitor="address")) == [["/a", "/b", "/c"]]


def test_a_forwarded_address_is_the_visitor_behind_any_edge(con):
    log = [line(f"/{n}", n * 60, client=f"198.51.100.{n}", tail=' "203.0.113.7"') for n in range(3)]
    result = run(con, *log)
    assert sessions(result) == [["/0", "/1", "/2"]]
    assert "x-forwarded-for" in result.summary()
    assert len(sessions(run(con, *log, visitor="peer"))) == 3


def test_a_proxys_addresses_are_pointed_out(con):
    assert "proxy" in run(con, *(line(agent=f"{BROWSER}.{n}") for n in range(20))).summary()


@pytest.mark.parametrize(("field", "values"), [("%{sid}C", "{}"), ("%{Cookie}i", "a=1; sid={}")])
def test_a_cookie_tells_visitors_apart(con, field, values):
    log = [line(f"/{n}", n * 60, tail=f' "{values.format(sid)}"') for n, sid in enumerate("xyx")]
    pasted = f'%h %l %u %t "%r" %s %b "%{{Referer}}i" "%{{User-Agent}}i" "{field}"'
    assert sessions(run(con, *log, format=pasted, visitor="cookie:sid")) == [["/0", "/2"], ["/1"]]
    with pytest.raises(minedb.InputError, match="no request has that field"):
        run(con, *log, format=pasted, visitor="cookie:other")


def test_referrers_split_trails(con):
    site = "https://shop.example"
    log = [
        line("/a", 0, referrer="https://one.example/"),
        line("/x", 20, referrer="https://two.example/"),
        line("/b", 40, referrer=f"{site}/a"),
        line("/y", 60, referrer=f"{site}/x"),
        line("/c", 80, referrer=f"{site}/b"),
        line("/d", 99, referrer=f"{site}/c"),
    ]
    assert len(sessions(run(con, *log))) == 1
    assert sessions(run(con, *log, trails=True)) == [["/a", "/b", "/c", "/d"], ["/x", "/y"]]


PAGES = [
    line("/index.php?x=1&page=a"),
    line("/product/12/", 60),
    line("/product/7/", 1500),
    line("/end;jsessionid=9", 3000),
]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["/index.php", "/product/12/", "/product/7/", "/end"]),
        (
            {"keep_query": "page", "group": ["/product/:id/"]},
            ["/index.php?page=a", "/product/:id/", "/product/:id/", "/end"],
        ),
        ({"exclude": "^/product"}, ["/index.php", "/end"]),
        ({"drop_directories": True, "timeout": "1h"}, ["/index.php", "/end"]),
        ({"assets": "php"}, ["/product/12/", "/product/7/", "/end"]),
        (
            {"since": "2024-03-05T11:01+01:00", "until": "2024-03-05 10:50"},
            ["/product/12/", "/product/7/"],
        ),
        ({"min_pages": 2, "timeout": "2m"}, ["/index.php", "/product/12/"]),
    ],
)
def test_pages_can_be_shaped_and_narrowed(con, options, expected):
    result = run(con, *PAGES, **options)
    assert sessions(result) == [expected]
    assert sum(outcomes(result).values()) == 4
    assert outcomes(result)["page view"] == len(expected)


def test_virtual_hosts_keep_equal_paths_apart(con):
    log = ["a.example " + line("/"), "B.example:443 " + line("/", 60)]
    assert sessions(run(con, *log)) == [["a.example/", "b.example/"]]
    assert sessions(run(con, *log, host="B.example")) == [["/"]]


def test_records_and_keywords(con):
    result = run(
        con,
        line("/a", 0, referrer="https://www.google.fr/search?hl=fr&q=Ros%C3%A9+Wine"),
        line("/b", 59, referrer="https://www.google.fr/search?q=caf%E9"),
        line("/search?q=Merlot&page=2", 60),
        keywords=True,
        split="1m",
    )
    assert sorted(rows(result.transactions, "transaction_id, item")) == [
        *[("1:0", item) for item in ["/a", "/b", "keyword:caf%e9", "keyword:rosé", "keyword:wine"]],
        ("1:1", "/search"),
        ("1:1", "keyword:merlot"),
    ]


@pytest.mark.parametrize(
    "shop",
    [
        Shop(seed=1, machines=0.1),
        Shop(seed=2, machines=0.1, cached_assets=1, referrers=False, think=5),
    ],
    ids=["usual", "cached, hasty and without referrers"],
)
def test_undeclared_machines_are_marked_and_people_are_not(con, shop):
    requests = list(simulate(shop))
    result = run(con, *map(str, requests), max_size=1)
    marked = column(result.request_outcomes.order("line"), "outcome = 'bot'")
    machines = [m for m, r in zip(marked, requests, strict=True) if r.actor in MACHINES[1:]]
    people = [m for m, r in zip(marked, requests, strict=True) if r.actor not in MACHINES]
    assert sum(machines) >= 0.9 * len(machines) > 0
    assert sum(people) < 0.005 * len(people)
    kept = run(con, *map(str, requests), max_size=1, keep_bots="suspected")
    assert column(kept.bot_counts, "reason") == ["declared"]


@pytest.mark.parametrize("agents", [True, False])
def test_people_behind_a_cdn_are_not_an_inhuman_visitor(con, agents):
    shop = Shop(visits=1500, cached_assets=1, referrers=False, machines=0)
    crowd = [
        r._replace(client="198.51.100.1", agent=r.agent if agents else "-", time=r.time / 200)
        for r in simulate(shop)
    ]
    robots = crowd[50]._replace(url="/robots.txt")
    assert "bot" not in outcomes(run(con, *map(str, [robots, *crowd]), max_size=1))


def test_a_scanner_is_marked_though_it_finds_assets_and_the_sites_administrator_is_not(con):
    scanner = [line(f"/.git/{n}", n * 40, status=404) for n in range(12)]
    scanner += [line("/"), line("/site.js", 1)]
    admin = [line(f"/phpmyadmin/{n}", n * 40, "192.0.2.2", referrer="/") for n in range(12)]
    result = minedb.run(con, write("a.log", *scanner, *admin))
    assert rows(result.bot_counts) == [("scanner", 14)]


@needs_data
@pytest.mark.parametrize("name", ["fens-me-2013", "sparkdeveloper-2016"])
def test_logs_full_of_machines_give_rules_about_people(con, name):
    result = minedb.run(con, DATA / "logs" / f"{name}.log.gz")
    assert rows(result.best_rules)
    top = result.transactions.aggregate("item, count(*) as n").order("n desc").limit(8)
    assert not {"/feed/", "/feed", "/xmlrpc.php", "/wp-login.php"} & set(column(top, "item"))


@pytest.mark.parametrize("page", ["/animals/feed/", "/changelog.txt"])
def test_a_link_that_a_person_follows_makes_no_machine(con, page):
    result = minedb.run(con, write("a.log", line(page, referrer="https://www.example.org/")))
    assert outcomes(result) == {"page view": 1}


def test_an_attack_through_a_proxy_does_not_take_the_people_with_it(con):
    people = [line(path, n * 30, agent="-") for n in range(30) for path in (f"/{n}", "/a.css")]
    attack = [line("/wp-login.php", n, agent="-", method="POST") for n in range(40)]
    assert "bot" not in outcomes(minedb.run(con, write("a.log", *people, *attack)))
