"""The command line, as a separate process."""

import csv
import io
import json
import os
import resource
import signal
import stat
import subprocess
from pathlib import Path

import duckdb
import pytest
from helpers import COMMAND, cli, everything, line, write

import minedb
from minedb.simulator import Shop, simulate

HOSTILE = [
    "<script>alert(1)</script>",
    "'; DROP TABLE rules; --",
    "{{ 7*7 }}",
    "[red]",
    "\x1b[2J",
    "=1+1",
]


def stored():
    with duckdb.connect("usage.duckdb", read_only=True) as con:
        result = minedb.open(con, schema="main")
        return everything(result), con.sql("select count(*) from requests").fetchall()


def test_the_demo_prints_one_screen_and_keeps_its_file_private():
    summary = cli("run", "--demo", env=os.environ | {"COLUMNS": "100"}).stdout
    for part in ("page view", "sessions", "auto", "Best rules", "/showit.htm", "Next:"):
        assert part in summary
    assert len(summary.splitlines()) <= 30
    assert max(map(len, summary.splitlines())) <= 100
    assert [path.name for path in Path().iterdir()] == ["demo.duckdb"]
    assert stat.S_IMODE(Path("demo.duckdb").stat().st_mode) == 0o600


def test_the_file_opens_in_the_oldest_duckdb():
    cli("run", "--demo")
    with duckdb.connect("demo.duckdb", read_only=True) as con:
        (tags,) = con.sql("select tags from duckdb_databases() where not internal").fetchall()[0]
    assert tags["storage_version"] < "v1.5"
    for python in os.environ.get("MINEDB_OLD_PYTHONS", "").split():
        script = """if True:
            import duckdb
            con = duckdb.connect('demo.duckdb', read_only=True)
            views = con.sql('select view_name from duckdb_views() where not internal')
            for (view,) in views.fetchall():
                con.table(view).fetchall()
            assert con.sql('select count(*) from requests').fetchall()[0][0] > 10_000
            rule = con.sql('select min(rule_id) from rules').fetchall()[0][0]
            for call in ('time_rules(0, 9)', f'rule_delays({rule})',
                         f'rule_transactions({rule})', "recommend(['/'], 3)"):
                assert duckdb.__version__ < '1.4.2' or con.sql(f'from {call}').fetchall()
        """
        subprocess.run([python, "-c", script], check=True)


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["run", "absent.log"], 1, "absent.log does not exist"),
        (["run"], 1, "no logs are stored"),
        (["run", "a.log", "--window", "5,-5"], 2, "t1 above t2"),
        (["run", "a.log", "--memory-limit", "lots"], 2, "such as 2GB"),
        (["run", "a.log", "--timezone", "Mars"], 2, "--timezone Mars"),
        (["run", "a.log", "--db", "a.log"], 1, "not a DuckDB database"),
        (["run", "a.log", "--db", "absent/x.db"], 1, "absent/x.db"),
        (["run", "a.log", "--export", "a.log"], 1, "not a folder"),
        (["run", "a.log", "--nonsense"], 2, "--nonsense"),
        (["sql", "from rules"], 1, "run minedb run first"),
    ],
)
def test_bad_input_gets_a_message_and_leaves_nothing(arguments, status, message):
    write("a.log", line())
    done = cli(*arguments, status=status)
    assert (done.stdout, message in done.stderr) == ("", True)
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("a.log", line())]


def test_sql_in_each_output():
    cli("run", write("a.log", line("/a"), line("/b", 60)), "--min-count", 1, "--window", "-inf,inf")
    query = (
        "select antecedent, count, conviction, -1 as minus, null as nothing from rules order by 1"
    )
    assert json.loads(cli("sql", query, "--output", "json").stdout)[0] == {
        "antecedent": ["/a"],
        "count": 1,
        "conviction": "Infinity",
        "minus": -1,
        "nothing": None,
    }
    assert cli("sql", query, "--output", "csv").stdout.splitlines()[1] == "[/a],1,inf,-1,"
    assert cli("sql", query).stdout.splitlines()[2].split() == ["[/a]", "1", "inf", "-1", "NULL"]
    assert "absent" in cli("sql", "from absent", status=1).stderr
    cli("sql", "create table notes as from rules")
    assert cli("forget", "--before", "1d").stdout == "Forgot 2 requests.\n"


def test_users_text_stays_text():
    write("a.tsv", "t\ti\n", *(f"{t}\t{item}\n" for t in (1, 2) for item in HOSTILE), "3\tother\n")
    summary = cli(
        "run", "a.tsv", "--transaction", "t", "--item", "i", "--min-count", 2, "--max-size", 2
    ).stdout
    query = "select distinct item from transactions where item <> 'other' order by 1"
    table = cli("sql", query).stdout
    assert "\x1b" not in summary + table
    assert table.splitlines()[2:] == [item.replace("\x1b", r"\x1b") for item in sorted(HOSTILE)]
    assert [
        row["item"] for row in json.loads(cli("sql", query, "--output", "json").stdout)
    ] == sorted(HOSTILE)
    assert ["'=1+1"] in csv.reader(io.StringIO(cli("sql", query, "--output", "csv").stdout))


def test_forget_leaves_no_trace_and_all_else_whole():
    old = [line(f"/{n}", n, "203.0.113.77") for n in range(5)]
    cli("run", write("a.log", *old, line("/a", 86400), line("/b", 86460)), "--min-count", 1)
    cli("sql", "create table own as select 7 as n")
    comments = "select count(comment) from duckdb_columns() where not internal"
    before = cli("sql", comments).stdout, stored()[0]
    assert b"203.0.113.77" in Path("usage.duckdb").read_bytes()
    assert "5 requests" in cli("forget", "--before", "2024-03-06").stdout
    assert b"203.0.113.77" not in Path("usage.duckdb").read_bytes()
    assert sorted(path.name for path in Path().iterdir()) == ["a.log", "usage.duckdb"]
    assert stat.S_IMODE(Path("usage.duckdb").stat().st_mode) == 0o600
    assert (cli("sql", comments).stdout, stored()[0]) == before
    assert "7" in cli("sql", "from own").stdout
    assert "/b" in cli("recommend", "/a").stdout
    assert "5 forgotten" in cli("run", "a.log").stdout


def test_a_run_waits_for_a_reader_then_names_it():
    cli("run", write("a.log", line()))
    with duckdb.connect("usage.duckdb", read_only=True):
        cli("sql", "from rules")
        assert f"PID {os.getpid()}" in cli("run", "a.log", status=1).stderr
        waiting = subprocess.Popen([*COMMAND, "run", "a.log"], stderr=subprocess.PIPE, text=True)
        assert "Waiting" in waiting.stderr.readline()
    assert waiting.wait() == 0


@pytest.fixture
def second_run():
    """A database with one run in it, the arguments of another, and what each should leave."""
    lines = list(map(str, simulate(Shop(visits=600))))
    first, second = (
        ["run", write(name, *part), "--min-count", "20"]
        for name, part in [("a.log", lines[:900]), ("b.log", lines)]
    )
    cli(*first), cli(*second)
    after = stored()
    Path("usage.duckdb").unlink()
    cli(*first)
    return second, stored(), after


DIE_AFTER = """if True:
    import contextlib, os, sys
    from minedb.cli.app import main
    from minedb.executor import Executor
    step, running = sys.argv.pop(1), Executor._running
    @contextlib.contextmanager
    def die_after(self, name):
        with running(self, name):
            yield
        if name.startswith(step):
            os.kill(os.getpid(), 9)
    Executor._running = die_after
    main()
"""


def test_a_killed_run_leaves_the_earlier_logs_and_results(second_run):
    arguments, before, after = second_run
    for step in [
        "requests/stored_form",
        "store/set_format",
        "executor/commit",
        "sessions/",
        "rules/",
        "store/create",
        "store/add_run",
    ]:
        assert (
            subprocess.run([COMMAND[0], "-c", DIE_AFTER, step, *arguments]).returncode
            == -signal.SIGKILL
        )
        results, requests = stored()
        assert results == before[0]
        assert requests in (before[1], after[1])
    cli(*arguments)
    assert stored() == after
    assert "scratch" not in cli("sql", "show tables").stdout


def test_a_killed_first_run_shows_no_rules_and_runs_again():
    arguments = ["run", write("a.log", line("/a"), line("/b", 60)), "--min-count", "1"]
    killed = subprocess.run([COMMAND[0], "-c", DIE_AFTER, "store/add_run", *arguments])
    assert killed.returncode == -signal.SIGKILL
    cli("forget", "--before", "2000-01-01")
    assert "no run has finished" in cli("sql", "from rules", status=1).stderr
    assert "holds no results" in cli("recommend", "/a", status=1).stderr
    cli(*arguments)
    assert cli("sql", "select count(*) as n from rules", "--output", "csv").stdout == "n\n2\n"


def test_a_full_disk_leaves_the_earlier_logs_and_results(second_run):
    arguments, before, after = second_run
    cli(
        *arguments,
        status=1,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000)),
    )
    assert stored() == before
    cli(*arguments)
    assert stored() == after


ENDLESS = """if True:
    import duckdb, minedb, signal
    signal.signal(signal.SIGINT, signal.default_int_handler)
    con = duckdb.connect()
    endless = con.sql("select sum(hash(range)) as t, 'A' as i from range(1e15::bigint)")
    try:
        print("started", flush=True)
        minedb.mine(con, endless, transaction="t", item="i")
    except KeyboardInterrupt:
        print(con.sql("select count(*) from duckdb_tables()").fetchall())
"""


def test_ctrl_c_ends_a_long_query_and_leaves_the_connection_usable():
    child = subprocess.Popen([COMMAND[0], "-c", ENDLESS], stdout=subprocess.PIPE, text=True)
    try:
        child.stdout.readline()
        with pytest.raises(subprocess.TimeoutExpired):
            child.wait(2)
        child.send_signal(signal.SIGINT)
        assert child.communicate(timeout=20)[0] == "[(0,)]\n"
    finally:
        child.kill()
