"""Shards give exactly what one machine gives."""

import os
import pickle
import random
import shutil
import signal
import subprocess
import sys
import threading
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace

import duckdb
import pyarrow.parquet as pq
import pytest
from helpers import DATA, cli, column, events, everything, line, needs_data, outcomes, rows, write

import minedb
from minedb.simulator import Shop, simulate

pytestmark = pytest.mark.skipif(not find_spec("pyspark"), reason="pyspark is absent")
needs_java = pytest.mark.skipif(not shutil.which("java"), reason="Java is absent")
SMALL_TABLES = ["line_counts", "automatic_pages", "clusters", "cluster_itemsets", "cluster_rules"]


class RetryingContext:
    """Spark's scheduling without its start-up time. The first task of every job runs twice."""

    master, defaultParallelism = "local", 2

    def getConf(self):
        return {}

    def parallelize(self, tasks, _):
        def run(function):
            function(tasks[0])
            return SimpleNamespace(
                collect=lambda: [pickle.loads(pickle.dumps(function(t))) for t in tasks]
            )

        return SimpleNamespace(map=run)


IN_PROCESS = SimpleNamespace(sparkContext=RetryingContext())


def results(inputs, **options):
    result = minedb.run(duckdb.connect(), inputs, **options)
    tables = {name: sorted(rows(getattr(result, name)), key=str) for name in SMALL_TABLES}
    return everything(result), tables, rows(result.runs, "sessions, transactions, rules_before")


def shop_logs(visits=120):
    lines = [str(request) for request in simulate(Shop(visits=visits, machines=0.05))]
    third = len(lines) // 3
    write("logs/a.log", *lines[:third], "junk\n"), write("logs/a.copy.gz", *lines[:9])
    write("logs/b.log", *lines[third::2]), write("logs/c.log", *lines[third + 1 :: 2])
    return "logs"


@pytest.mark.parametrize(
    ("shards", "options"),
    [
        (1, {"min_count": 12}),
        (3, {"min_count": 6, "drop_automatic": True, "clusters": 2, "max_size": 3}),
        (
            3,
            {
                "min_count": 8,
                "trails": True,
                "keywords": True,
                "split": "2m",
                "min_pages": 2,
                "max_size": 2,
            },
        ),
        (16, {"min_count": 12, "max_size": 3}),
    ],
)
def test_logs(shards, options):
    logs = shop_logs()
    assert results(logs, spark=IN_PROCESS, shards=shards, **options) == results(logs, **options)


@pytest.mark.parametrize(("shards", "items", "size"), [(1, 8, 200), (3, 90, 400), (16, 8, 12)])
def test_random_events(shards, items, size):
    rng = random.Random(shards)
    table = events(
        [
            [(str(int(items ** rng.random())), rng.randrange(60)) for _ in range(6)]
            for _ in range(size)
        ]
    )
    pq.write_table(table[:50], "a.parquet"), pq.write_table(table[50:], "b.parquet")
    options = {"transaction": "t", "item": "i", "time": "s", "min_count": 2}
    assert results("*.parquet", spark=IN_PROCESS, shards=shards, **options) == results(
        "*.parquet", **options
    )


@pytest.mark.parametrize(
    ("items", "held", "size", "min_count"),
    [(70, 7, 800, 2), (70, 42, 800, 200), (40, 20, 4000, 260)],
    ids=["lists", "bitmaps after lists", "bitmaps after masks"],
)
def test_each_way_of_counting(items, held, size, min_count):
    rng = random.Random(0)
    baskets = [[(str(item), 0) for item in rng.sample(range(items), held)] for _ in range(size)]
    pq.write_table(events(baskets), "a.parquet")
    options = {"transaction": "t", "item": "i", "min_count": min_count, "min_confidence": 1}
    assert results("a.parquet", spark=IN_PROCESS, shards=3, **options) == results(
        "a.parquet", **options
    )


@needs_data
@pytest.mark.parametrize(
    ("name", "shards"),
    [("nasa-19950801.tsv.gz", 16), ("french-site-2009.log.gz", 3), ("fens-me-2013.log.gz", 1)],
)
def test_real_logs(name, shards):
    path = DATA / "logs" / name
    assert results(path, spark=IN_PROCESS, shards=shards) == results(path)


def test_rows_stay_in_the_work_folder_and_macros_read_them(con):
    result = minedb.run(con, shop_logs(), spark=IN_PROCESS, shards=2, min_count=12, max_size=2)
    rule, count = rows(result.rules, "rule_id, count")[0]
    assert len(rows(result.rule_delays(rule))) == count
    assert len(rows(result.request_outcomes)) == sum(outcomes(result).values()) - 9 - 1
    assert column(result.rejected_lines, "text") == ["junk"]
    result.report("report.html")
    assert rows(con.sql("from minedb.minedb_lines")) == []
    assert {path.stem for path in Path("minedb-shards").rglob("*.parquet")} <= {
        "data_0",
        "empty",
        "marks",
        "page_views",
        "events",
        "actions",
    }


def test_a_failed_run_leaves_no_files(con):
    with pytest.raises(minedb.InputError, match="not in a known log format"):
        minedb.run(con, write("a.log", "junk\n"), spark=IN_PROCESS)
    assert list(Path("minedb-shards").iterdir()) == []


def test_what_is_missing_is_named():
    log = write("a.log", line())
    assert "--work-dir" in cli("run", log, "--spark", "spark://127.0.0.1:7077", status=2).stderr
    assert (
        "work folder"
        in cli("run", log, "--spark", "local", "--work-dir", "absent", status=1).stderr
    )
    assert (
        "Java"
        in cli("run", log, "--spark", "local", status=1, env=os.environ | {"JAVA_HOME": "."}).stderr
    )
    without = (
        f"import sys; sys.modules['pyspark'] = None; sys.argv = ['', 'run', '{log}', '--spark', "
        "'local']; import minedb.__main__"
    )
    assert (
        "[spark]"
        in subprocess.run([sys.executable, "-c", without], capture_output=True, text=True).stderr
    )


@pytest.fixture
def two_executors(monkeypatch):
    from pyspark.sql import SparkSession

    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    builder = SparkSession.builder.master("local-cluster[2,1,1024]").config(
        "spark.ui.enabled", "false"
    )
    with builder.config(
        "spark.scheduler.minRegisteredResourcesRatio", "1"
    ).getOrCreate() as session:
        yield session


@needs_java
def test_real_spark_survives_a_killed_executor(two_executors):
    def executor_process(_):
        import os
        import time

        time.sleep(1)
        with open(f"/proc/{os.getppid()}/stat") as daemon:  # noqa: PTH123
            return int(daemon.read().rpartition(")")[2].split()[1])

    context = two_executors.sparkContext
    executors = set(context.parallelize(range(6), 6).map(executor_process).collect())
    assert len(executors) == 2
    logs, options = (
        shop_logs(),
        {"min_count": 6, "max_size": 3, "drop_automatic": True, "clusters": 2},
    )
    killer = threading.Timer(0.1, os.kill, [executors.pop(), signal.SIGKILL])

    def kill_while_counting(doing):
        if doing.startswith("counting") and killer.ident is None:
            killer.start()

    assert results(
        logs, spark=two_executors, shards=3, progress=kill_while_counting, **options
    ) == results(logs, **options)
    assert killer.finished.is_set()
