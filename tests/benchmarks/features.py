"""Each feature on stored results, through each interface, at three sizes."""

from functools import partial

import duckdb
from access_logs import write_simulated
from helpers import COMMAND
from logs import DATABASE, first_run
from measure import apart, clock, command, compare, job

import minedb

SEEN = ["/red/index.htm", "/red/barolo.htm"]
SIZES = {
    "200,000 lines": (200_000, []),
    "2,000,000 lines": (2_000_000, []),
    "200,000 lines at count 3": (200_000, ["--min-count", 3, "--min-confidence", 0.8]),
}


def on_results():
    for size, (lines, options) in SIZES.items():
        log = apart(write_simulated, lines)
        run = partial(first_run, log, *options)
        contenders = {
            "run --detector ratio": run("--detector", "ratio"),
            "run --drop-automatic": run("--drop-automatic"),
            "run --clusters 3": run("--clusters", 3),
            "run --clusters auto": run("--clusters", "auto"),
            "run": run(),
        }
        compare(size, contenders, repeats=1)
        rules, rule_id = apart(_query, "select count(*), arg_max(rule_id, count) from rules")[0]
        queries = {
            "recommend": f"from recommend({SEEN}, 5)",
            "time_rules": "select sum(time_count) from time_rules(0, 60)",
            "rule_delays": f"select median(delay) from rule_delays({rule_id})",
            "rule_transactions": f"select count(*) from rule_transactions({rule_id})",
            "rule_tests": "select count_if(significant) from rule_tests",
            "transitions": "from transitions limit 10",
        }
        contenders = {f"SQL {name}": job(_query, query) for name, query in queries.items()}
        contenders |= {
            "Python recommend": job(_call, "recommend"),
            "Python summary": job(_call, "summary"),
            "minedb recommend": command(*COMMAND, "recommend", *SEEN, "--db", DATABASE),
            "minedb report": command(*COMMAND, "report", "--db", DATABASE),
        }
        compare(f"{size}, {rules:,} rules", contenders)


def _query(query):
    con = duckdb.connect(DATABASE, read_only=True)
    con.execute("set enable_progress_bar = false; from recommend([], 1)")
    with clock():
        return con.execute(query).fetchall()


def _call(method):
    result = minedb.open(duckdb.connect(DATABASE, read_only=True), schema="main")
    for _ in range(2):
        with clock():
            result.recommend(SEEN).fetchall() if method == "recommend" else result.summary()


PARTS = [on_results]
