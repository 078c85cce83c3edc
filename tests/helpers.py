"""Ways to make inputs and to read results."""

import gzip
import subprocess
import sys
from datetime import datetime, timedelta
from pathlib import Path

import pyarrow as pa
import pytest

import minedb

ROOT = Path(__file__).parent.parent
DATA = ROOT.parent / "shared" / "data"
needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="the real data sets are absent")
BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0"
MORNING = datetime(2024, 3, 5, 10)
COMMAND = [sys.executable, "-m", "minedb"]


def cli(*arguments, status=0, **more):
    done = subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, **more)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done


def line(
    path="/",
    at=0,
    client="192.0.2.1",
    agent=BROWSER,
    status=200,
    method="GET",
    referrer="-",
    tail="",
):
    stamp = (MORNING + timedelta(seconds=at)).strftime("%d/%b/%Y:%H:%M:%S +0000")
    return (
        f'{client} - - [{stamp}] "{method} {path} HTTP/1.1" {status} 10 "{referrer}" '
        f'"{agent}"{tail}\n'
    )


def write(name, *parts):
    content = b"".join(part if isinstance(part, bytes) else part.encode() for part in parts)
    Path(name).parent.mkdir(exist_ok=True, parents=True)
    Path(name).write_bytes(gzip.compress(content) if name.endswith(".gz") else content)
    return name


def events(baskets):
    """A table from baskets, each a sequence of items or of (item, seconds) pairs."""
    rows = [
        (number, *(entry if isinstance(entry, tuple) else (entry, None)))
        for number, basket in enumerate(baskets)
        for entry in basket
    ]
    schema = pa.schema({"t": pa.int64(), "i": pa.string(), "s": pa.float64()})
    return pa.Table.from_pylist([dict(zip("tis", row, strict=True)) for row in rows], schema)


def mine(con, baskets, **options):
    if "min_support" not in options:
        options.setdefault("min_count", 1)
    table = events(baskets)
    time = "s" if table["s"].null_count < len(table) else None
    return minedb.mine(con, table, transaction="t", item="i", time=time, **options)


def rows(relation, columns="*"):
    return relation.project(columns).fetchall()


def column(relation, name):
    return [value for (value,) in rows(relation, name)]


def itemsets(relation, columns="count"):
    return {tuple(items): _one(rest) for items, *rest in rows(relation, f"items, {columns}")}


def rules(relation, columns="count"):
    found = rows(relation, f"antecedent, consequent, {columns}")
    by_sides = {(tuple(left), tuple(right)): _one(rest) for left, right, *rest in found}
    assert len(by_sides) == len(found)
    return by_sides


def outcomes(result):
    return dict(rows(result.line_counts))


def everything(result):
    return rules(result.rules, "* exclude (antecedent, consequent)"), itemsets(
        result.itemsets, "count, closed, maximal"
    )


def _one(values):
    return values[0] if len(values) == 1 else tuple(values)
