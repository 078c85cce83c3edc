"""Each line is stored once, whatever happens to its file."""

import bz2
import gzip
import io
import itertools
import random
from pathlib import Path

import duckdb
import pyarrow as pa
import pytest
from helpers import DATA, cli, column, everything, line, needs_data, outcomes, rows, write

import minedb
from minedb.simulator import Shop, simulate

LINES = [line(f"/{n}", at=n) for n in range(8)]


def paths(con):
    return sorted(column(con.sql("from minedb.requests"), "path"))


def first(count):
    return [f"/{n}" for n in range(count)]


def test_a_growing_file_counts_once(con):
    minedb.load(con, write("a.log", *LINES[:3]))
    assert minedb.load(con, write("a.log", *LINES[:5])).new_lines == 2
    assert minedb.load(con, "a.log").new_lines == 0
    assert paths(con) == first(5)


def test_a_rotated_and_compressed_file_counts_once(con):
    minedb.load(con, write("a.log", *LINES[:3]))
    result = minedb.run(con, [write("a.log.1.gz", *LINES[:4]), write("a.log", *LINES[4:6])])
    assert paths(con) == first(6)
    assert outcomes(result) == {"page view": 6}


def test_an_older_copy_adds_nothing_and_is_mined_alone(con):
    minedb.load(con, write("a.log", *LINES))
    result = minedb.run(con, write("old.log", *LINES[:3]))
    assert paths(con) == first(8)
    assert sorted(column(result.page_views, "page")) == first(3)


def test_copies_in_one_run_count_once(con):
    write("logs/a.log", *LINES[:5]), write("logs/b.log.gz", *LINES), write("logs/c.log", *LINES)
    assert outcomes(minedb.run(con, "logs")) == {"page view": 8, "duplicate": 13}


def test_stored_logs_joined_end_to_end_count_once(con):
    minedb.load(con, [write("a.log", *LINES[:3]), write("b.log", *LINES[3:6])])
    minedb.load(con, write("both.log", *LINES))
    assert paths(con) == first(8)


def test_logs_that_are_joined_anew_as_they_grow_and_rotate_count_once(con):
    a, b, c = ([line(f"/{day}/{n}") for n in range(10)] for day in "abc")
    for joined in (b[:5] + a, b[:7] + a, b + a, c[:4] + b + a, c + b + a, c + b, a):
        assert outcomes(minedb.run(con, write("all.log", *joined))) == {"page view": len(joined)}
    assert len(paths(con)) == 30


def test_joined_logs_with_equal_headers_count_once(con):
    header = "#Software: IIS\n#Fields: date time c-ip cs-uri-stem\n"
    a, b = (header + "".join(f"2024-03-0{d} 10:00:0{n} ::1 /\n" for n in range(3)) for d in "12")
    minedb.load(con, [write("a.log", a), write("b.log", b), write("c.log", a, b)])
    assert len(paths(con)) == 6


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize(("start", "stop"), [(990, 1000), (400, 1000), (900, 1200), (123, 323)])
def test_a_file_that_starts_in_the_middle_of_a_stored_one_counts_once(con, start, stop, together):
    lines = numbered(1200)
    files = [write("a.log", *lines[:1000]), write("b.log", "# a note\n", *lines[start:stop])]
    for inputs in [files] if together else files:
        minedb.load(con, inputs)
    assert paths(con) == sorted(first(max(stop, 1000)))
    mined = column(minedb.run(con, files[1], keep_bots="all", max_size=1).page_views, "page")
    assert sorted(mined) == sorted(first(stop)[start:])


def numbered(count, site=""):
    return [line(f"{site}/{n}", at=n) for n in range(count)]


@pytest.mark.parametrize(
    ("files", "requests"),
    [
        ([[*numbered(50, "/a"), *LINES[:3]], [*numbered(50, "/b"), *LINES[:3]]], 106),
        ([[*numbered(50, "/a"), *LINES[:1] * 20], [*LINES[:1] * 20, *numbered(50, "/b")]], 140),
        ([numbered(50) + LINES[:1], numbered(50)[30:] + LINES[:1] * 2 + numbered(5, "/b")], 57),
        ([*(numbered(count) for count in range(30, 45)), numbered(44)[32:]], 44),
        ([["#Date: 1\n", *numbered(900)[500:]], ["#Date: 2\n", *numbered(900)]], 900),
    ],
    ids=["two servers", "cut in a burst", "cut between twins", "small pieces", "a wider export"],
)
def test_an_overlap_counts_once_and_chance_likeness_twice(con, files, requests):
    for lines in files:
        minedb.load(con, write("a.log", *lines))
    assert len(paths(con)) == requests


def test_a_line_that_is_also_in_another_file_is_its_own_request(con):
    minedb.load(con, [write("a.log", line("/x")), write("b.log", line("/y"), line("/x"))])
    assert sorted(paths(con)) == ["/x", "/x", "/y"]


def test_a_wrong_reading_lasts_only_as_long_as_its_option(con):
    log = write("a.log", line())
    for options, outcome in [({}, "page view"), ({"time_format": "%Y"}, "rejected")] * 2:
        assert outcomes(minedb.run(con, log, **options)) == {outcome: 1}


def test_equal_lines_stay_distinct_as_a_file_grows(con):
    for count in (1, 2, 5):
        minedb.load(con, write("a.log", LINES[0] * count))
        assert len(paths(con)) == count


def test_files_that_only_start_alike_keep_their_own_lines(con):
    minedb.load(con, write("a.log", "# a header\n", *LINES[:2]))
    result = minedb.run(con, write("b.log", "# a header\n", LINES[2].rstrip()))
    assert paths(con) == first(3)
    assert outcomes(result) == {"comment": 1, "page view": 1}


@pytest.mark.parametrize("cut", [20, 68, 90, -1])
def test_a_line_still_being_written_counts_once_and_whole(con, cut):
    partial = write("partial.log", *LINES[:2], LINES[2][:cut])
    for name in (partial, write("a.log", *LINES[:4]), partial, "a.log"):
        minedb.load(con, name)
    assert paths(con) == first(4)
    assert len(set(column(con.sql("from minedb.requests"), "agent"))) == 1
    assert rows(con.sql("from minedb.rejected_lines")) == []


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_other_line_ends_read_alike(con, ending):
    text = (line("/a") + line("/b", at=1)).replace("\n", ending)
    assert column(minedb.run(con, write("a.log", text)).requests.order("line"), "path") == [
        "/a",
        "/b",
    ]


def test_an_export_with_a_spreadsheets_days_needs_its_option(con):
    write("a.csv", "time;ip;url\n45356,5;192.0.2.1;/\n")
    with pytest.raises(minedb.InputError, match="--time-format excel"):
        minedb.run(con, "a.csv")
    result = minedb.run(con, "a.csv", time_format="excel", timezone="Europe/Paris")
    assert column(result.requests, "ts::varchar") == ["2024-03-05 11:00:00"]


def test_a_bad_line_is_kept_once(con):
    write("a.log", *LINES[:2], "not a request\n", LINES[2])
    minedb.load(con, "a.log")
    result = minedb.run(con, "a.log")
    assert paths(con) == first(3)
    assert rows(result.rejected_lines) == [
        ("a.log", 3, "does not fit the combined format", "not a request")
    ]


@pytest.mark.parametrize("length", [1_000_001, 9_000_000])
def test_an_overlong_line_is_rejected_by_itself(con, length):
    result = minedb.run(con, write("a.log", LINES[0], line("/" + "x" * length), LINES[1]))
    assert paths(con) == first(2)
    assert rows(result.rejected_lines, "line, reason") == [(2, "longer than 1 MB")]


def zstd(content):
    return pa.compress(content, "zstd", asbytes=True)


@pytest.mark.parametrize("compress", [gzip.compress, bz2.compress, zstd])
def test_compression_is_found_by_content_and_truncation_changes_nothing(con, compress):
    packed = compress("".join(LINES).encode())
    minedb.run(con, write("a", packed))
    with pytest.raises(minedb.InputError, match="cut is truncated"):
        minedb.run(con, [write("more.log", line("/more")), write("cut", packed[:-9])])
    assert paths(con) == first(8)
    assert len(rows(minedb.open(con).runs)) == 1


def test_standard_input(con, monkeypatch):
    stream = io.BufferedReader(io.BytesIO(gzip.compress("".join(LINES).encode())))
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(stream))
    assert outcomes(minedb.run(con, "-")) == {"page view": 8}


ERROR_LINE = "2024/03/05 10:00:00 [error] 7#7: *1 open() failed\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        (b"\x89PNG\0\1\2", "is binary"),
        (ERROR_LINE, r"(?s)\[error\] 7#7.*--format"),
    ],
)
def test_what_is_no_log_is_refused(con, content, message):
    with pytest.raises(minedb.InputError, match=message):
        minedb.run(con, write("a.log", content))
    assert con.sql("from duckdb_tables()").fetchall() == []


def test_a_folders_other_files_are_skipped_and_named():
    write("logs/access.log", *LINES), write("logs/error.log", ERROR_LINE), write("logs/empty.log")
    done = cli("load", "logs")
    assert done.stdout == "8 lines in 1 file, 8 new.\n"
    assert "error.log" in done.stderr
    assert "empty.log" in done.stderr


def test_a_run_mines_its_inputs_alone_and_stored_logs_outlive_their_files(con):
    minedb.load(con, write("a.log", *LINES[:3]))
    assert outcomes(minedb.run(con, write("b.log", *LINES[3:]))) == {"page view": 5}
    Path("a.log").unlink(), Path("b.log").unlink()
    assert outcomes(minedb.run(con)) == {"page view": 8}


def test_a_corrected_reading_replaces_the_stored_one(con):
    write("a.csv", "time,ip,url\n2024-07-01 12:00:00,192.0.2.1,/\n")
    assert column(minedb.run(con, "a.csv").page_views, "hour(ts)") == [12]
    assert column(minedb.run(con, "a.csv", timezone="Europe/Paris").page_views, "hour(ts)") == [10]
    assert column(minedb.run(con).requests, "hour(ts)") == [10]


def test_any_split_gives_the_rules_of_one_load():
    lines, rng = [str(request) for request in simulate(Shop(visits=150))], random.Random(0)
    whole = everything(minedb.run(duckdb.connect(), write("whole.log", *lines), min_count=10))
    cuts = [0, *sorted(rng.sample(range(len(lines)), 5)), len(lines)]
    for start, stop in itertools.pairwise(cuts):
        write(f"parts/{rng.random()}.log", *lines[start:stop])
    assert everything(minedb.run(duckdb.connect(), "parts/*.log", min_count=10)) == whole
    growing, text = duckdb.connect(), "".join(lines)
    for size in [*sorted(rng.sample(range(500, len(text)), 4)), len(text)]:
        minedb.load(growing, write("growing.log", text[:size]))
    assert everything(minedb.run(growing, min_count=10)) == whole
    rng.shuffle(lines)
    assert (
        everything(minedb.run(duckdb.connect(), write("shuffled.log", *lines), min_count=10))
        == whole
    )


def test_other_thresholds_reuse_sessions_but_other_inputs_and_options_do_not(con):
    write("a.log", *map(str, simulate(Shop(visits=80))))
    minedb.run(con, "a.log", min_count=9)
    for options in [{}, {"timeout": "20s"}, {"exclude": "index"}]:
        again = minedb.run(con, "a.log", min_count=6, **options)
        assert ("sessions" in column(again.runs.order("run_id"), "json_keys(timings)")[-1]) == bool(
            options
        )
        fresh = minedb.run(duckdb.connect(), "a.log", min_count=6, **options)
        assert (everything(again), again.summary()) == (everything(fresh), fresh.summary())


def test_forgetting_removes_rows_and_loading_again_does_not_bring_them_back(con):
    old = [
        line("/old", client="192.0.2.9"),
        "junk from 192.0.2.9\n",
        line("/older", 5, client="192.0.2.9"),
    ]
    result = minedb.run(con, write("a.log", *old, line("/new", 86400)), min_count=1, clusters=2)
    assert minedb.forget(con, "2024-03-06") == 2
    assert (
        column(result.transactions, "item")
        == column(result.page_views, "page")
        == paths(con)
        == ["/new"]
    )
    assert len(rows(result.sessions)) == len(rows(result.cluster_members)) == 1
    assert rows(result.rejected_lines) == []
    with pytest.raises(duckdb.Error, match="run minedb again"):
        result.time_rules(0, 9).fetchall()
    for options in ({}, {"timezone": "Europe/Paris"}):
        assert outcomes(minedb.run(con, "a.log", **options)) == {"page view": 1, "forgotten": 3}


def test_a_key_keeps_addresses_and_names_out_of_the_file():
    log = write(
        "a.log",
        line(client="203.0.113.77").replace("- - [", "- alice ["),
        "junk 203.0.113.77\n",
        line("/b", 60, client="203.0.113.77"),
    )
    cli("run", log, "--hash-key", write("key", "0123456789abcdef"))
    assert cli("sql", "select count(*) as n from sessions", "--output", "csv").stdout == "n\n1\n"
    stored = cli("sql", "from minedb_lines", "--output", "csv").stdout
    assert "203.0.113" not in stored
    assert "alice" not in stored
    assert "same --hash-key" in cli("load", log, status=1).stderr


def test_the_demo_never_mixes_with_real_logs(con):
    minedb.run(con, demo=True, max_size=2)
    minedb.load(con, write("a.log", *LINES))
    assert paths(con) == first(8)
    with pytest.raises(minedb.InputError, match="real logs"):
        minedb.run(con, demo=True)


@needs_data
@pytest.mark.parametrize(
    "path", sorted([*DATA.glob("logs/*"), *DATA.glob("formats/*")]), ids=lambda path: path.name
)
def test_real_logs_load_without_options(con, path):
    content = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    result = minedb.run(con, path)
    assert sum(outcomes(result).values()) == len(content.removesuffix(b"\n").split(b"\n"))
    if path.name.startswith("erddap"):
        assert len(rows(result.requests, "ts")) == 10_479
    else:
        assert "rejected" not in outcomes(result)
    if path.name.startswith(("fens", "spark")):
        top = result.page_views.aggregate("page, count(*) as n").order("n desc").limit(10)
        assert not [
            page
            for page in column(top, "page")
            if any(word in page for word in ("feed", "login", "xmlrpc"))
        ]
        assert rows(result.best_rules)
