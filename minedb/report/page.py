"""Gathers what the report shows, and writes it as one file."""

import os
from collections import defaultdict
from importlib.resources import files
from pathlib import Path
from typing import Any

import jinja2

from minedb import summary
from minedb.errors import InputError
from minedb.executor import Executor
from minedb.templates import Sql
from minedb.text import percent

MOST_RULES, GRAPH_RULES, CLUSTER_RULES, AUTOMATIC_PAGES = 2000, 30, 5, 100
DELAY_SAMPLE = 1000
DELAY_EDGES = [-1800, -600, -180, -60, -25, -10, -3, 0, 1, 3, 10, 25, 60, 180, 600, 1800]


def write_report(db: Executor, path: str | os.PathLike[str]) -> None:
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise InputError(
            f"{path} does not end in .html; the report would overwrite another kind of file"
        )
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.filters |= {"percent": percent, "number": "{:,}".format}
    plotly = files("plotly").joinpath("package_data/plotly.min.js").read_text("utf-8")
    page = environment.get_template("page.html").render(plotly=plotly, **_content(db))
    try:
        Path(path).write_text(page, "utf-8")
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None


def _content(db: Executor) -> dict[str, Any]:
    run = summary.last_run(db)
    db.define("report/shown_rules", limit=MOST_RULES)
    delays: dict[str, list[int]] = defaultdict(lambda: [0] * (len(DELAY_EDGES) + 1))
    if run["timed"]:
        for rule, band, count in db.rows("report/delays", edges=DELAY_EDGES, sample=DELAY_SAMPLE):
            delays[rule][band] = count
    return {
        "run": run,
        "title": summary.input_names(run),
        "facts": list(summary.facts(db, run))[1:],
        "no_rules": None if run["rules"] else summary.why_no_rules(run),
        "automatic_pages": db.records("summary/automatic_pages", limit=AUTOMATIC_PAGES),
        "clusters": db.records("summary/clusters"),
        "cluster_rules": db.records("report/cluster_rules", limit=CLUSTER_RULES),
        "comparison": db.all_of("apriori_comparison"),
        "data": {
            "outcomes": db.all_of("line_counts"),
            "rules": db.records("executor/select", table=Sql("shown_rules")),
            "delays": delays,
            "edges": DELAY_EDGES,
            "graph": db.records("report/graph", limit=GRAPH_RULES),
            "bands": db.all_of("ratio_bands"),
            "timed": run["timed"],
        },
    }
