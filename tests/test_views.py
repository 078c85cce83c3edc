"""The stored views and macros, and their export."""

import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import oracle
import pytest
from helpers import column, everything, line, mine, rows, rules, write

import minedb


def test_everything_public_has_a_comment(con):
    mine(con, ["AB"])
    where = "schema_name = 'minedb' and comment is null"
    assert (
        con.sql(
            f"select table_name, column_name from duckdb_columns() where {where} and "
            "table_name not like 'minedb%'"
        ).fetchall()
        == []
    )
    for listing in ("duckdb_views()", "duckdb_tables()", "duckdb_functions()"):
        assert con.sql(f"from {listing} where {where}").fetchall() == []


@pytest.mark.parametrize("detector", ["evidence", "ratio"])
@pytest.mark.parametrize(
    ("window", "typed"), [((0, 12.5), "0, 12.5"), ((float("-inf"), -3), "'-inf', -3")]
)
def test_time_rules_equal_a_fresh_run_in_a_renamed_file_without_minedb(
    con, detector, window, typed
):
    options = {"demo": True, "detector": detector, "max_size": 4}
    with duckdb.connect("minedb.duckdb") as first:
        minedb.run(first, **options)
    shutil.copy("minedb.duckdb", "renamed.duckdb")
    fresh = minedb.run(con, window=window, **options).rules
    for name in ("minedb.minedb", "minedb"):
        file = "renamed" if name == "minedb" else "minedb"
        script = (
            f"import duckdb; c = duckdb.connect('{file}.duckdb', read_only=True); "
            f"c.sql('''from {name}.time_rules({typed}) ''').to_parquet('out.parquet')"
        )
        subprocess.run([sys.executable, "-c", script], check=True)
        assert sorted(rows(con.read_parquet("out.parquet"))) == sorted(rows(fresh))


def test_a_rules_delays_and_transactions(con):
    baskets = [
        [("A", 0), ("B", 2.5), ("A", 9), ("C", 4), ("D", 1)],
        [("C", 0), ("B", 3), ("A", 1)],
        [("A", 0), ("B", 1)],
    ]
    result = mine(con, baskets)
    for (left, right), rule in rules(result.rules.limit(12), "rule_id").items():
        assert column(result.rule_delays(rule).order("transaction_id"), "delay") == oracle.delays(
            oracle.first_times(baskets), left, right
        )
    rule = rules(result.rules, "rule_id")[("A", "B"), ("C",)]
    assert set(rows(result.rule_transactions(rule))) == set(
        rows(result.transactions.filter("transaction_id < 2"))
    )
    assert rows(result.rule_delays(1)) == []


def test_entries_exits_and_transitions(con):
    visits = {"192.0.2.1": "abac", "192.0.2.2": "ab", "192.0.2.3": "c"}
    result = minedb.run(
        con,
        write(
            "a.log",
            *(line(f"/{p}", n * 50, c) for c, pages in visits.items() for n, p in enumerate(pages)),
        ),
    )
    assert rows(result.entry_pages, "page, sessions") == [("/a", 2), ("/c", 1)]
    assert rows(result.exit_pages, "page, sessions") == [("/c", 2), ("/b", 1)]
    assert rows(result.transitions) == [
        ("/a", "/b", 2, 2 / 3, 50),
        ("/a", "/c", 1, 1 / 3, 50),
        ("/b", "/a", 1, 1, 50),
    ]


def test_an_export_holds_the_results_and_no_address(con):
    result = minedb.run(
        con, write("a.log", line("/a"), line("/b", 60)), min_count=1, export="out/it's"
    )
    assert (
        sorted(rows(con.read_parquet("out/it's/rules.parquet"))) == sorted(rows(result.rules)) != []
    )
    assert not [
        path
        for path in Path("out/it's").iterdir()
        if "192.0.2" in str(rows(con.read_parquet(str(path))))
    ]
    assert everything(result)[1].keys() == {
        tuple(i) for i in column(con.read_parquet("out/it's/itemsets.parquet"), "items")
    }


def test_the_callers_temporary_tables_hide_none_of_ours(con):
    def run():
        result = minedb.run(con, write("a.log", line("/a"), line("/b", 60)), min_count=1)
        views = ["rule_tests", "ratio_bands", "transitions", "entry_pages", "request_outcomes"]
        return [sorted(rows(getattr(result, view))) for view in views]

    expected = run()
    for name in ("rules", "page_views", "requests"):
        con.execute(f"create temporary table {name} as select 1")
    assert run() == expected
