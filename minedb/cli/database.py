"""Opens the command line's database file."""

import os
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from minedb import values
from minedb.errors import InputError, MinedbError, UsageError

if TYPE_CHECKING:
    from duckdb import DuckDBPyConnection

# Older than the oldest client, as DuckDB 1.4.0 loses the NULLs of text in its own newest encoding.
STORAGE_VERSION = "v1.2.0"
LOCK_WAIT_SECONDS = 10
DUCKDB_SHARE = 0.75  # of --memory-limit; the rest is for Python and for what DuckDB does not count
HOLDER = re.compile(r"(?:held in|already open in)\s+(.*?\(PID \d+\))", re.DOTALL)


@contextmanager
def connect(
    name: str,
    *,
    create: bool = False,
    read_only: bool = False,
    memory_limit: str | None = None,
    threads: int | None = None,
) -> Iterator["DuckDBPyConnection"]:
    """A connection. Files that it writes are its owner's alone; a failed first run leaves none."""
    import duckdb

    path = Path(name).expanduser().absolute()
    is_new = not path.exists()
    if is_new and not create:
        raise InputError(f"{name} does not exist; run minedb run first, or name the file with --db")
    if not is_new:
        _check_is_database(path, name)
    config: dict[str, Any] = {"storage_compatibility_version": STORAGE_VERSION}
    if create:  # merging the row groups that several threads wrote would compress them all again
        config["max_vacuum_tasks"] = 0
    if threads:
        config["threads"] = threads
    if memory_limit:
        config["memory_limit"] = f"{int(_bytes(memory_limit) * DUCKDB_SHARE)}B"
    umask = None if read_only else os.umask(0o077)
    try:
        with _wait_for(path, name, read_only, config) as con:
            from minedb.templates import render

            con.execute(render("executor/settings"))
            try:
                yield con
            except BaseException:
                if is_new and not con.execute(render("store/is_used")).fetchall()[0][0]:
                    con.close()
                    path.unlink()
                raise
    except duckdb.Error as error:
        raise MinedbError(str(error).strip()) from None
    finally:
        if umask is not None:
            os.umask(umask)


def rewrite(con: "DuckDBPyConnection") -> None:
    """Replace the file by a fresh copy, as the bytes of deleted rows stay in the old one."""
    from minedb.templates import identifier, render

    name, file = con.execute(render("store/checkpoint")).fetchall()[0]
    path = Path(file).resolve()
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as folder:
        copy = Path(folder, "copy.duckdb")
        con.execute(render("store/copy", database=identifier(name), path=copy))
        shutil.copymode(path, copy)
        copy.replace(path)


def _wait_for(
    path: Path, name: str, read_only: bool, config: dict[str, Any]
) -> "DuckDBPyConnection":
    import duckdb

    deadline, told = time.monotonic() + LOCK_WAIT_SECONDS, False
    while True:
        try:
            return duckdb.connect(path, read_only=read_only, config=config)
        except duckdb.IOException as error:
            held = HOLDER.search(str(error))
            if not held and "Could not set lock" not in str(error):
                raise
            holder = held[1] if held else "another process"
            if time.monotonic() > deadline:
                raise InputError(
                    f"{name} is locked by {holder}; close that connection, or use another --db. "
                    "Readers of --export files take no lock"
                ) from None
            if not told:
                print(f"Waiting up to {LOCK_WAIT_SECONDS} s for {name}.", file=sys.stderr)
            told = True
            time.sleep(0.1)


def _check_is_database(path: Path, name: str) -> None:
    """DuckDB would open a CSV or Parquet file as a database in memory, and keep nothing."""
    with path.open("rb") as file:
        if file.read(12)[8:] != b"DUCK":
            raise InputError(f"{name} is not a DuckDB database; name another file with --db")


def _bytes(memory_limit: str) -> int:
    try:
        return values.size(memory_limit)
    except ValueError as error:
        raise UsageError(f"--memory-limit {memory_limit} {error}") from None
