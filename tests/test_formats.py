"""What each format's lines mean."""

import json
from datetime import datetime

import duckdb
import pytest
from helpers import column, line, outcomes, rows, write
from hypothesis import given, settings
from hypothesis import strategies as st

import minedb

FIELDS = "ts, client, method, path, query, status"
EXPECTED = (datetime(2024, 3, 5, 10), "203.0.113.7", "GET", "/a", "b=1", 200)
STAMP, REQUEST = "[05/Mar/2024:11:00:00 +0100]", '"GET /a?b=1 HTTP/1.1" 200 5'
ISO = "2024-03-05T10:00:00.000000Z"
DETECTED = {
    "common": f"203.0.113.7 - - {STAMP} {REQUEST}",
    "a user with a space": (
        f'203.0.113.7 - a b {STAMP} {REQUEST}\n203.0.113.7 - - {STAMP} {REQUEST} "-" "x"'
    ),
    "extra fields": f'203.0.113.7 - - {STAMP} {REQUEST} "-" "x" 0.003 rt="1" "more"',
    "an upstream last": f'203.0.113.7 - - {STAMP} {REQUEST} "-" "x" "198.51.100.1:8080"',
    "virtual host": f'shop.example:443 203.0.113.7 - - {STAMP} {REQUEST} "-" "x"',
    "forwarded last": (
        f'10.0.0.1 - - {STAMP} {REQUEST} "-" "x" "10.1.1.1, unknown, 203.0.113.7:80, 198.51.100.1"'
    ),
    "forwarded first": f'203.0.113.7, 10.0.0.3 10.0.0.1 - - {STAMP} {REQUEST} "-" "x"',
    "forwarded alone": f'203.0.113.7, 10.0.0.3 - - {STAMP} {REQUEST} "-" "x"',
    "forwarded in brackets": f'10.0.0.1 (203.0.113.7) - - {STAMP} {REQUEST} "-" "x"',
    "title and blank lines": f"# Exported\n\n203.0.113.7 - - {STAMP} {REQUEST}\r\n\r",
    "byte-order mark": f"\ufeff203.0.113.7 - - {STAMP} {REQUEST}",
    "alb": (
        f'h2 {ISO} app/x 203.0.113.7:1 - -1 -1 -1 200 - 1 2 "GET https://s.example:443/a?b=1 '
        'HTTP/2.0" "x" - -'
    ),
    "haproxy": "Mar  5 10:00:00 lb haproxy[1]: 203.0.113.7:9 [05/Mar/2024:10:00:00.000] in out/s "
    "0/0/0/1/1 "
    '200 5 - - ---- 1/1/0/0/0 0/0 {s.example|a b} "GET /a?b=1 HTTP/1.1"',
    "w3c": "#Fields: date time c-ip cs-method cs-uri-stem cs-uri-query sc-status\n"
    "2024-03-05 10:00:00 203.0.113.7 GET /a b=1 200\n"
    "#Fields: sc-status cs-uri-query cs-uri-stem c-ip time date\n"
    "200 b=1 /a 203.0.113.7 10:00:00 2024-03-05",
    "nginx json": '{"time_local":"05/Mar/2024:11:00:00 +0100","remote_addr":"10.0.0.1",'
    '"status":"200",'
    '"request":"GET /a?b=1 HTTP/1.1","http_user_agent":"\\x22",'
    '"http_cf_connecting_ip":"203.0.113.7"}',
    "caddy": json.dumps(
        {
            "ts": 1709632800.0,
            "status": 200,
            "request": {"remote_ip": "203.0.113.7", "method": "GET", "uri": "/a?b=1"},
        }
    ),
    "export": (
        "Access log\n\nTimestamp;Client IP;URL;Status Code;User Agent\n05.03.2024 "
        '10:00;203.0.113.7;/a?b=1;200;"a;""b"""'
    ),
}
PASTED = {
    "$remote_addr $msec $status $request_method $scheme://$host$request_uri": (
        "203.0.113.7 1709632800.000 200 GET https://localhost/a?b=1"
    ),
    '$remote_addr $upstream_addr [$time_local] "$request" $status $body_bytes_sent': (
        f"203.0.113.7 10.0.0.1:80, 10.0.0.2:80 {STAMP} {REQUEST}"
    ),
    "%t|%a|%m|%U%q|%>s|%{User-Agent}i": f"{STAMP}|203.0.113.7|GET|/a?b=1|200|a b",
    r'LogFormat "%v:%p %h %{%F %T}t \"%r\" %>s %D" timed': (
        's:80 203.0.113.7 2024-03-05 10:00:00 "GET /a?b=1 HTTP/1.1" 200 9'
    ),
    '[%{%d/%b/%Y %T}t.%{msec_frac}t %{%z}t] %h "%r" %s': (
        '[05/Mar/2024 05:00:00.000 -0500] 203.0.113.7 "GET /a?b=1 HTTP/1.1" 200'
    ),
    "%{msec}t\\t%a\\t%r\\t%s": "1709632800000\t203.0.113.7\tGET /a?b=1 HTTP/1.1\t200",
    (
        "log_format x '$time_iso8601 ip=$remote_addr '\n '$request_method $uri$is_args$args "
        "${status}!';"
    ): "2024-03-05T12:00:00+02:00 ip=203.0.113.7 GET /a?b=1 200!",
    '{"t":$msec,"c":"$remote_addr","r":"$request","s":$status}': (
        '{"t":1709632800.000,"c":"203.0.113.7","r":"GET /a?b=1 HTTP/1.1","s":200}'
    ),
}


def loaded(con, text, columns, **options):
    minedb.load(con, write("a.log", text), **options)
    assert rows(con.sql("from minedb.rejected_lines")) == []
    return rows(con.sql("from minedb.requests").order("line"), columns)


@pytest.mark.parametrize("name", DETECTED)
def test_detected_formats(con, name):
    options = {"time_format": "dmy"} if name == "export" else {}
    assert set(loaded(con, DETECTED[name] + "\n", FIELDS, **options)) == {EXPECTED}


@pytest.mark.parametrize("pasted", PASTED)
def test_pasted_formats(con, pasted):
    assert loaded(con, PASTED[pasted] + "\n", FIELDS, format=pasted) == [EXPECTED]


def test_a_parquet_export(con):
    con.execute(
        "copy (select timestamptz '2024-03-05 11:00:00+01' as time, '203.0.113.7' as ip, "
        "'/a?b=1' as url, 200 as status) to 'a.parquet'"
    )
    assert rows(minedb.run(con, "a.parquet").requests, FIELDS) == [EXPECTED]


def test_an_exports_ambiguous_date_is_refused(con):
    with pytest.raises(minedb.InputError, match="--time-format dmy"):
        minedb.load(con, write("a.csv", DETECTED["export"]))


@pytest.mark.parametrize(
    ("pasted", "message"), [("apache2", "is unknown"), ("%h %r", "no field for the time")]
)
def test_a_senseless_format_is_refused(con, pasted, message):
    with pytest.raises(minedb.UsageError, match=message):
        minedb.load(con, write("a.log", line()), format=pasted)


@pytest.mark.parametrize(
    ("odd", "columns", "expected"),
    [
        (line(client="2001:db8::1, 10.0.0.2"), "client", "2001:db8::1"),
        (line(client="[2001:db8::1]:443"), "client", "2001:db8::1"),
        (line(agent=r"say \"hi\" \\"), "agent", 'say "hi" \\'),
        (line(agent=r"say \x22hi\x22"), "agent", 'say "hi"'),
        (line(agent="unclosed")[:-2] + "\n", "agent", "unclosed"),
        (line("/a b c.html"), "path", "/a b c.html"),
        (line('/a"b'), "path", '/a"b'),
        (line(r"/x\" 500 1 \"y"), "status", 200),
        (line("http://Shop.example:80"), "host || path", "shop.example/"),
        (line().replace("GET / HTTP/1.1", "GET /old"), "path", "/old"),
        (line().replace("GET / HTTP/1.1", r"\x16\x03"), "[method, path]", [None, r"\x16\x03"]),
        (line().replace("GET / HTTP/1.1", "-"), "path", None),
        (line(referrer="?").encode().replace(b"?", b"\xbf"), "referrer", r"\xbf"),
        (line(referrer="a\x01\x0c\x00b"), "referrer", "a\x01\x0c\x00b"),
    ],
)
def test_an_awkward_request_is_still_a_request(con, odd, columns, expected):
    found = loaded(
        con,
        line().encode() + (odd if isinstance(odd, bytes) else odd.encode()) + line().encode(),
        columns,
    )
    assert len(found) == 3
    assert found[1] == (expected,)


def test_iis_clients_and_agents(con):
    text = (
        "#Fields: date time c-ip cs-uri-stem cs(User-Agent)\n2024-03-05 10:00:00 "
        "2001:db8::1:80 / a+b\n"
    )
    assert loaded(con, text, "client, agent") == [("2001:db8::1:80", "a b")]


def test_a_session_runs_across_a_change_of_daylight_saving(con):
    stamps = ["13/Mar/2016:01:55:00 -0500", "13/Mar/2016:03:05:00 -0400"]
    log = write("a.log", *(line().replace("05/Mar/2024:10:00:00 +0000", stamp) for stamp in stamps))
    assert column(minedb.run(con, log).sessions, "epoch(ended - started)") == [600]


def test_cookie_values_are_not_stored(con):
    text = (
        "#Fields: date time c-ip cs-uri-stem cs(Cookie)\n2024-03-05 10:00:00 192.0.2.1 / "
        "token=hunter2\n"
    )
    minedb.load(con, write("a.log", text))
    assert "hunter2" not in str(con.sql("from minedb.minedb_lines").fetchall())


VALUES = {
    "$remote_addr": st.sampled_from(["192.0.2.1", "2001:db8::2", "host.example"]),
    "$time_local": st.just("05/Mar/2024:10:00:00 +0000"),
    "$status": st.sampled_from(["200", "404"]),
    '"$request_uri"': st.text("ab '%\\\"é;|", max_size=6).map("/".__add__),
    '"$http_user_agent"': st.text("ab '%\\\"é[]\t", max_size=8).map("x".__add__),
    "$other": st.sampled_from(["-", "1"]),
}


@settings(max_examples=40)
@given(st.permutations(list(VALUES)), st.sampled_from([" ", "|", "\t", " | ", ";"]), st.data())
def test_any_format_reads_back_what_was_written_and_accounts_for_damage(order, separator, data):
    def logged(name, value):
        escaped = value.replace("\\", "\\\\").replace('"', '\\"')
        return f'"{escaped}"' if name.startswith('"') else value

    records = data.draw(st.lists(st.fixed_dictionaries(VALUES), min_size=1, max_size=6))
    lines = [
        separator.join(logged(name, record[name]) for name in order).encode() for record in records
    ]
    damage = st.tuples(
        st.sampled_from(lines), st.integers(0, 70), st.binary(max_size=3), st.integers(0, 70)
    )
    lines += [
        (text[:a] + junk + text[b:]).replace(b"\n", b"")
        for text, a, junk, b in data.draw(st.lists(damage, max_size=20))
    ]
    result = minedb.run(
        duckdb.connect(),
        write("a.log", b"\n".join(lines), "\n"),
        format=separator.join(order),
        max_size=1,
        detector="ratio",
    )
    assert sum(outcomes(result).values()) == len(lines)
    assert rows(
        result.requests.filter(f"line <= {len(records)}").order("line"),
        "client, status::varchar, path, agent",
    ) == [
        (r["$remote_addr"], r["$status"], r['"$request_uri"'], r['"$http_user_agent"'])
        for r in records
    ]


@settings(max_examples=60)
@given(
    st.lists(
        st.sampled_from(
            [*"%${}[]()\"\\'^*?|- :", "%h", "%r", "%t", "%{", "}t", "%Q", "$status", "%{%Y}t"]
        ),
        max_size=12,
    )
)
def test_no_format_string_crashes(pieces):
    con = duckdb.connect()
    try:
        lines = minedb.load(
            con, write("a.log", line()), format='%h %l %u %t "%r"' + "".join(pieces)
        ).lines
    except (minedb.UsageError, minedb.InputError) as error:
        assert "--format" in str(error)
    else:
        assert lines == len(rows(con.sql("from minedb.minedb_lines"))) == 1
