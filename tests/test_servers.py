"""What real servers log, read back."""

import random
import socket
import time
from datetime import UTC, datetime

import pytest
from helpers import BROWSER, rows, rules
from servers import apache, chromium, nginx

import minedb

AWKWARD = [
    (b"GET /plain?q=a%20b HTTP/1.1", b"plain", ("GET", "/plain", "q=a%20b", "plain")),
    (b'POST /a"b HTTP/1.1', b'say "hi" \\ 200 1 "', ("POST", '/a"b', None, 'say "hi" \\ 200 1 "')),
    (b"GET /caf\xe9 HTTP/1.1", b"\xbf", ("GET", r"/caf\xe9", None, r"\xbf")),
    (b"GET /a b HTTP/1.1", b"x", ("GET", "/a b", None)),
    (b"\x16\x03\x01junk", b"x", (None,)),
]
NGINX_FORMAT = """log_format own '$msec|$host:$server_port|$remote_addr|"$request"|$status|'
    '"$http_user_agent"|$http_x_forwarded_for|$request_time';"""
APACHE_FORMAT = (
    r'LogFormat "%v:%p %{%FT%T%z}t %a \"%r\" %>s %D \"%{User-Agent}i\" %{X-Forwarded-For}i" own'
)
APACHE_COMBINED = r'"%h %l %u %t \"%r\" %>s %b \"%{Referer}i\" \"%{User-Agent}i\""'


@pytest.mark.parametrize("server", ["nginx", "apache"])
def test_awkward_requests_in_default_and_pasted_formats(con, tmp_path, server, monkeypatch):
    monkeypatch.setenv("TZ", "XYZ-5:30")
    if server == "nginx":
        pasted, started = (
            NGINX_FORMAT,
            nginx(tmp_path, f"{NGINX_FORMAT} access_log {tmp_path}/own.log own;", "return 200;"),
        )
    else:
        pasted, started = (
            APACHE_FORMAT,
            apache(
                tmp_path,
                f"{APACHE_FORMAT}\nCustomLog own.log own\nCustomLog default.log {APACHE_COMBINED}",
            ),
        )
    start = datetime.now(UTC).replace(tzinfo=None, microsecond=0)
    logs = [tmp_path / "default.log", tmp_path / "own.log"]
    with started as port:
        for request, agent, _ in AWKWARD:
            with socket.create_connection(("127.0.0.1", port)) as client:
                headers = (
                    b"Host: localhost\r\nX-Forwarded-For: 10.0.0.1, "
                    b"203.0.113.7\r\nConnection: close"
                )
                client.sendall(b"%s\r\n%s\r\nUser-Agent: %s\r\n\r\n" % (request, headers, agent))
                client.makefile("rb").read()
        for _ in range(100):  # a server logs a request only after it has answered
            if all(log.read_text().count("\n") == len(AWKWARD) for log in logs):
                break
            time.sleep(0.05)
    for log, options, client in [
        ("default", {}, "127.0.0.1"),
        ("own", {"format": pasted}, "203.0.113.7"),
    ]:
        result = minedb.run(con, f"{log}.log", schema=log, **options)
        found = rows(
            result.requests.order("line"), "method, lower(path), query, lower(agent), client, ts"
        )
        assert rows(result.rejected_lines) == []
        assert [
            row[: len(expected)] for row, (*_, expected) in zip(found, AWKWARD, strict=True)
        ] == [e for *_, e in AWKWARD]
        assert found[0][4] == client
        assert start <= found[0][5] <= datetime.now(UTC).replace(tzinfo=None)


SITE = """
    add_header Cache-Control no-store;
    location = / { return 302 /hop; }
    location = /hop { return 302 /home; }
    location = /home { return 200 '<a href=/wine>go</a>'; }
    location = /wine { return 200 '<script src=/showit.htm></script><a href=/poll>go</a>'; }
    location = /showit.htm { return 200 ''; }
    location = /poll { return 200 '<form method=post action=/vote><button>go</button></form>'; }
    location = /vote { return 303 /results; }
    location = /results { return 200 '<a href=/bye>go</a>'; }
    location = /bye { return 200 'bye'; }
"""


def test_a_real_browsers_automatic_requests_are_found(con, tmp_path):
    rng = random.Random(0)
    with nginx(tmp_path, "", SITE) as port, chromium() as browser:
        tabs = [browser.new_context(user_agent=f"{BROWSER}.{n}").new_page() for n in range(6)]
        for tab in tabs:
            tab.goto(f"http://127.0.0.1:{port}/")
        for _ in range(4):
            tabs[0].wait_for_timeout(4000)  # they read the page
            for tab in rng.sample(tabs, len(tabs)):
                with tab.expect_navigation():
                    tab.click("text=go")
    result = minedb.run(con, "default.log", max_size=2)
    assert dict(rows(result.automatic_pages, "page, kind")) == {
        "/hop": "redirect hop",
        "/home": "redirect hop",
        "/showit.htm": "embedded request",
        "/results": "form result",
    }
    assert {frozenset(x + y) for x, y in rules(result.rules.filter("artificial"))} == {
        frozenset(pair)
        for pair in [
            ("/", "/hop"),
            ("/", "/home"),
            ("/hop", "/home"),
            ("/wine", "/showit.htm"),
            ("/vote", "/results"),
        ]
    }
