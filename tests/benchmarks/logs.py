"""Whole processes, from a log file to stored rules."""

import sys
from functools import partial
from pathlib import Path

from access_logs import FORMS, write_grown, write_parts, write_simulated
from helpers import COMMAND
from measure import apart, command, compare, remove

LINES = 2_000_000
DATABASE = "benchmark.duckdb"


def first_run(*arguments):
    return command(*COMMAND, "run", *arguments, "--db", DATABASE, before=partial(remove, DATABASE))


def beside_peers():
    script = [sys.executable, Path(__file__).with_name("bare_script.py")]
    for log in (apart(write_simulated, LINES), apart(write_grown, "sparkdeveloper-2016", LINES)):
        report = ["--log-format=COMBINED", "--no-progress", "-o", "goaccess.html"]
        contenders = {"minedb run": first_run(log), "GoAccess": command("goaccess", log, *report)}
        compare(f"{log}, stored and mined", contenders)
        again = [*COMMAND, "run", log, "--db", DATABASE, "--min-support", "0.01"]
        contenders = {
            "minedb run": command(*again),
            "minedb run --max-consequent 1": command(*again, "--max-consequent", 1),
            "Polars and pyfim": command(*script, log, 1),
        }
        compare(f"{log}, again at support 1%", contenders)


def formats():
    logs = {form: apart(write_simulated, LINES // 2, form) for form in FORMS}
    medians = compare("A million lines in each format", {f: first_run(logs[f]) for f in FORMS})
    costs = {form: medians[form].seconds / logs[form].stat().st_size for form in FORMS}
    ratios = (f"{form} {cost / costs['combined']:.2f}" for form, cost in costs.items())
    print("  Time per byte, beside combined:", ", ".join(ratios))


def small_files():
    log = apart(write_simulated, LINES // 2)
    folder = apart(write_parts, log, 1000)
    compare("A million lines", {"in one file": first_run(log), "in 1,000": first_run(folder)})


def start_up():
    contenders = {"--help": command(*COMMAND, "--help"), "run --demo": first_run("--demo")}
    compare("Starting", contenders)


PARTS = [beside_peers, formats, small_files, start_up]
