"""Finds Spark, Java and the work folder, or says which is missing."""

import os
import secrets
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from minedb.errors import InputError, MinedbError, UsageError

LOCAL_WORK_DIR = "minedb-shards"


@contextmanager
def spark_context(spark: Any) -> Iterator[Any]:
    """The context of the caller's session, or of a new one that ends with the run."""
    if not isinstance(spark, str):
        if not hasattr(spark, "sparkContext"):
            raise UsageError("spark= must be a master URL or a SparkSession without Spark Connect")
        yield spark.sparkContext
        return
    if find_spec("pyspark") is None:
        raise MinedbError(
            "--spark needs pyspark; install minedb with its spark extra: pip install '.[spark]'"
        )
    java_home = os.environ.get("JAVA_HOME")
    if not shutil.which("java", path=java_home and str(Path(java_home, "bin"))):
        raise MinedbError("--spark needs Java 17 or later; install it, or point JAVA_HOME at it")
    from pyspark.sql import SparkSession

    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    running = SparkSession.getActiveSession()
    try:
        session = running or SparkSession.builder.master(spark).appName("minedb").getOrCreate()
    except Exception as error:  # Py4J and pyspark share no base class
        raise MinedbError(f"Spark did not start at {spark}: {first_cause(error)}") from error
    try:
        yield session.sparkContext
    finally:
        if running is None:
            session.stop()


def make_run_folder(work_dir: str | None, master: str) -> Path:
    """A new folder for one run's shards, open to exactly those who may use the work folder."""
    if work_dir is None:
        if not master.startswith("local"):
            raise UsageError(
                "--spark needs --work-dir, a folder that the driver and all workers can reach"
            )
        Path(LOCAL_WORK_DIR).mkdir(0o700, exist_ok=True)
    parent = Path(work_dir or LOCAL_WORK_DIR).absolute()
    if not parent.is_dir() or not os.access(parent, os.W_OK):
        raise InputError(f"the work folder {parent} is missing or not writable; create it first")
    return subfolder(parent, f"{datetime.now(UTC):%Y%m%d-%H%M%S}")


def subfolder(parent: Path, stem: str) -> Path:
    folder = parent / f"{stem}-{secrets.token_hex(4)}"
    folder.mkdir(0o700)
    shutil.copymode(parent, folder)
    return folder


def first_cause(error: Exception) -> str:
    """The line of a long Java or Python trace that says what happened."""
    lines = [line.strip() for line in str(error).splitlines()]
    causes = [line for line in lines if "Error: " in line or "Exception: " in line]
    return next((line for line in causes if "Traceback" not in line), lines[0] if lines else "")[
        :300
    ]
