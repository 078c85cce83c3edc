"""The driver's executor. Row-level names stand for Parquet files, a set for each shard."""

import shutil
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

import duckdb

from minedb.errors import MinedbError
from minedb.executor import TEMPORARY, Executor, Progress, Relation, select_from
from minedb.options import Options
from minedb.spark.session import first_cause, make_run_folder, spark_context
from minedb.spark.worker import Workplace, read_parquet, run_on_shard, write_parquet
from minedb.templates import Sql

T = TypeVar("T")
TASK_MEMORY = "2GB"


class SparkExecutor(Executor):
    def __init__(
        self, con: duckdb.DuckDBPyConnection, progress: Progress | None, options: Options
    ) -> None:
        super().__init__(con, progress)
        self.options = options
        self.sharded: dict[Sql, list[list[Path]]] = {}  # each view's files, shard by shard
        self.shared: dict[Sql, Path] = {}  # the driver's tables, written once for all workers
        self.lasting: set[Path] = set()
        self.cleanup = ExitStack()

    def __enter__(self) -> "SparkExecutor":
        with ExitStack() as cleanup:
            assert self.options.spark
            self.folder = make_run_folder(self.options.work_dir, str(self.options.spark))
            cleanup.callback(self._remove_files)
            self.progress("starting Spark")
            self.context = cleanup.enter_context(spark_context(self.options.spark.target))
            super().__enter__()
            self.cleanup = cleanup.pop_all()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        with self.cleanup:
            super().__exit__(kind, error, traceback)

    @property
    def workplace(self) -> Workplace:
        setting = self.context.getConf().get
        threads, memory = (
            setting("spark.task.cpus", "1"),
            setting("spark.minedb.task.memory", TASK_MEMORY),
        )
        return Workplace(self.folder, self.shards, int(threads), memory)

    def each(self, task: Callable[[Executor], T]) -> list[T]:
        for table in self.scratch.keys() - self.sharded.keys() - self.shared.keys():
            stem = self.folder / table.rpartition(".")[2]
            self.shared[table] = write_parquet(self, select_from(table), stem)
        place, common = self.workplace, {table: [path] for table, path in self.shared.items()}
        names = {name: Relation(relation.query) for name, relation in self.names.items()}
        outcomes = self.schedule(
            [
                partial(
                    run_on_shard,
                    place,
                    n,
                    task,
                    names,
                    common | {t: f[n] for t, f in self.sharded.items()},
                )
                for n in range(self.shards)
            ]
        )
        self.drop(*outcomes[0].dropped)
        for name in outcomes[0].files:
            self.name_shards(name, [[outcome.files[name]] for outcome in outcomes])
        return [outcome.value for outcome in outcomes]

    def schedule(self, tasks: Sequence[Callable[[], T]]) -> list[T]:
        """Run each as one Spark task. One that minedb refuses is not tried again."""
        from pyspark import cloudpickle

        with self._running("shards/schedule"):
            try:
                pickled = self.context.parallelize(list(map(cloudpickle.dumps, tasks)), len(tasks))
                answers: list[Any] = pickled.map(_answer).collect()
            except Exception as error:  # Py4J and pyspark share no base class
                raise MinedbError(f"Spark failed: {first_cause(error)}") from error
        for refusal in (answer for answer in answers if isinstance(answer, MinedbError)):
            raise refusal
        return answers

    def name_shards(self, name: str, files: list[list[Path]]) -> None:
        view = Sql(f"{TEMPORARY}.{self.scratch_name()}")
        self.run("shards/view", name=view, query=read_parquet(list(dict.fromkeys(chain(*files)))))
        self.scratch[view], self.sharded[view] = "view", files
        self.set(name, Relation(select_from(view), (view,)))

    def lasting_query(self, name: str) -> Sql | None:
        for view, files in self.sharded.items():
            if self.names[name].query == select_from(view):
                paths = list(dict.fromkeys(chain(*files)))
                self.lasting.update(paths)
                return read_parquet(paths)
        return None

    def _drop_objects(self, objects: list[Sql]) -> None:
        super()._drop_objects(objects)
        for table in objects:
            self.shared.pop(table, None)
            for path in set(chain(*self.sharded.pop(table, []))) - self.lasting:
                path.unlink(missing_ok=True)

    def _remove_files(self) -> None:
        """Leave only the files that the stored views read."""
        needed = self.lasting | {parent for path in self.lasting for parent in path.parents}
        for path in [self.folder, *self.folder.rglob("*")]:
            if path not in needed and path.is_dir():
                shutil.rmtree(path, ignore_errors=True)
            elif path not in needed:
                path.unlink(missing_ok=True)


def _answer(pickled: bytes) -> Any:
    from pyspark import cloudpickle

    try:
        return cloudpickle.loads(pickled)()
    except MinedbError as error:
        if type(error) is MinedbError:
            raise  # a step failed, perhaps only on this machine, so let Spark try again
        return error
