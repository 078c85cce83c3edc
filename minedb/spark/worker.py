"""What a Spark task does: one attempt at one piece of work, in a DuckDB of its own."""

import glob
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from minedb.errors import InputError
from minedb.executor import Executor, Relation
from minedb.spark.session import subfolder
from minedb.templates import Sql, render


@dataclass(frozen=True)
class Workplace:
    folder: Path
    shards: int
    threads: int
    memory: str

    @contextmanager
    def attempt(self) -> Iterator[tuple[Executor, Path]]:
        """An executor, and a folder that no other attempt writes to.

        The driver learns of files only from the attempt whose answer it gets. So a task that is
        retried, or whose first attempt is still running, counts once.
        """
        if not self.folder.is_dir():
            raise InputError(
                f"a worker cannot reach the work folder {self.folder.parent}; "
                "mount it at the same path on every machine"
            )
        with tempfile.TemporaryDirectory() as spill:
            config: dict[str, Any] = {
                "threads": self.threads,
                "memory_limit": self.memory,
                "temp_directory": spill,
            }
            with duckdb.connect(config=config) as con:
                con.execute(render("executor/settings"))
                db = Executor(con)
                db.shards = self.shards
                yield db, subfolder(self.folder, "task")


@dataclass(frozen=True)
class Outcome:
    value: Any
    files: dict[str, Path]  # for each name that the task made or changed
    dropped: list[str]


def run_on_shard(
    place: Workplace,
    shard: int,
    task: Callable[[Executor], Any],
    names: dict[str, Relation],
    files: dict[Sql, list[Path]],
) -> Outcome:
    """Run a task with the driver's names, each standing for this shard's part of the rows."""
    with place.attempt() as (db, folder):
        db.shard = shard
        db.names = {
            name: Relation(_over_files(relation.query, files)) for name, relation in names.items()
        }
        before = dict(db.names)
        value = task(db)
        changed = [name for name, relation in db.names.items() if relation is not before.get(name)]
        written = {name: write_parquet(db, db.names[name].query, folder / name) for name in changed}
        return Outcome(value, written, [name for name in before if name not in db.names])


def write_parquet(db: Executor, query: Sql, stem: Path) -> Path:
    path = stem.with_suffix(".parquet")
    db.run("shards/write", query=query, path=path)
    path.chmod(path.parent.stat().st_mode & 0o666)
    return path


def read_parquet(paths: list[Path]) -> Sql:
    return render("shards/read", paths=[glob.escape(str(path)) for path in paths])


def _over_files(query: Sql, files: dict[Sql, list[Path]]) -> Sql:
    for table in sorted(files, key=len, reverse=True):  # so that _1 is not taken for _12
        if table in query:
            query = Sql(query.replace(table, f"({read_parquet(files[table])})"))
    return query
