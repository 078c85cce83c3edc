"""From Parquet events to rules on Spark, beside MLlib's FPGrowth on the same set-up."""

import math
import os
import sys
from pathlib import Path

import duckdb
from baskets import write_table
from measure import apart, clock, compare, job
from miners import CONFIDENCE

import minedb

FILES = 8
CASES = [("bms-webview-2", 0.002), ("retail", 0.01)]


def beside_mllib():
    for name, support in CASES:
        folder, min_count = apart(_write_events, name, 5_000_000), math.ceil(support * 5_000_000)
        contenders = {
            "minedb --spark": job(_with_minedb, folder, min_count),
            "MLlib FPGrowth": job(_with_mllib, folder, (min_count - 0.5) / 5_000_000),
        }
        compare(f"{name}, 5,000,000 baskets, support {support:.1%}", contenders, rivals=True)


def driver_memory():
    contenders = {
        f"{size:,} baskets": job(_with_minedb, apart(_write_events, "retail", size), size // 100)
        for size in (500_000, 5_000_000)
    }
    compare("The driver's Python process", contenders, repeats=1)


def _write_events(name, transactions):
    folder = Path(f"{name}-{transactions}-events").absolute()
    if not folder.exists():
        path, _ = write_table(name, transactions)
        folder.mkdir()
        for part in range(FILES):
            rows = duckdb.sql(
                f"select t, i from '{path}' where t * {FILES} // {transactions} = {part}"
            )
            rows.write_parquet(str(folder / f"{part}.parquet"))
    return folder


def _session():
    """Started and warm, as neither is the miner's doing."""
    from pyspark.sql import SparkSession

    os.environ["PYSPARK_PYTHON"] = sys.executable
    settings = {"spark.driver.memory": "12g", "spark.ui.showConsoleProgress": "false"}
    settings |= {"spark.sql.shuffle.partitions": str(FILES), "spark.log.level": "ERROR"}
    spark = SparkSession.builder.master("local[*]").config(map=settings).getOrCreate()
    spark.range(1000).rdd.map(str).count()
    return spark


def _with_minedb(folder, min_count):
    options = {"min_count": min_count, "min_confidence": CONFIDENCE, "max_consequent": 1}
    with _session() as spark:
        con = duckdb.connect()
        with clock():
            result = minedb.run(con, folder, transaction="t", item="i", spark=spark, **options)
        return result.rules.aggregate("count(*), sum(count)").fetchall()[0]


def _with_mllib(folder, support):
    from pyspark.ml.fpm import FPGrowth
    from pyspark.sql.functions import collect_set

    with _session() as spark:
        with clock():
            events = spark.read.parquet(str(folder))
            baskets = events.groupBy("t").agg(collect_set("i").alias("items")).cache()
            model = FPGrowth(minSupport=support, minConfidence=CONFIDENCE).fit(baskets)
            found = model.associationRules.collect()
        return len(found), sum(round(rule.support * 5_000_000) for rule in found)


PARTS = [beside_mllib, driver_memory]
