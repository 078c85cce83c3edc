"""The public functions. Each works on the caller's own connection, and leaves it as it was."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import duckdb

from minedb import sources, values
from minedb.errors import InputError, UsageError
from minedb.executor import Executor, Progress
from minedb.export import check_folder
from minedb.inputs.files import InputFile, Paths, as_paths, find_files
from minedb.inputs.tables import wanted_columns
from minedb.inputs.times import check_time_format
from minedb.logs.clean import check_visitor
from minedb.logs.formats import check_format
from minedb.logs.load import Loaded
from minedb.logs.storage import all_stored, forget_before, store_logs
from minedb.options import Options, flag_of, read_options
from minedb.pipeline import Run
from minedb.result import Result
from minedb.simulator import demo_log
from minedb.store import Store
from minedb.templates import render

Connection = duckdb.DuckDBPyConnection


def run(
    con: Connection,
    inputs: Paths | None = None,
    *,
    schema: str = "minedb",
    demo: bool = False,
    progress: Progress | None = None,
    **options: Any,
) -> Result:
    """Mine files: access logs, or with the right options event tables, baskets or a matrix.

    `inputs` is a path, folder or pattern, or a list of them. With none, all stored logs are mined.
    Every option of `minedb run` is a keyword here, with underscores.
    """
    chosen = read_options(options)
    kind = sources.kind_of(chosen)
    _check(con, kind, chosen)
    if demo and (inputs is not None or kind != "log"):
        raise UsageError("--demo makes its own log; leave out the inputs and their options")
    if inputs is None and not demo and (kind != "log" or chosen.spark is not None):
        raise UsageError("name the files to read")
    if inputs is None and not demo:
        chosen.refuse((*chosen.given("read").keys() - {"hash_key"},), "needs files to read")
    paths = [] if inputs is None else as_paths(inputs)
    names = ["demo"] if demo else paths
    with _files(paths, demo) as files, _opened(con, schema, progress, chosen) as store:
        job, db = Run(store, chosen), store.db
        if kind != "log":
            return job.complete(sources.from_files(db, names, files, chosen))
        if chosen.spark is not None:
            from minedb.spark.inputs import load_on_workers

            loaded = load_on_workers(db, files, chosen)
        else:
            loaded = store_logs(store, files, chosen, demo) if files else all_stored(store)
            if prepared := job.reuse(names, loaded):
                return job.finish(prepared)
            sources.select_lines(db, loaded)
        return job.complete(sources.from_log(db, names, loaded, chosen))


def mine(
    con: Connection,
    table: Any,
    *,
    schema: str = "minedb",
    progress: Progress | None = None,
    **options: Any,
) -> Result:
    """Mine a table or view (by name), a relation or a data frame with a row for each event.

    Name its columns with `item=`, `transaction=` or `visitor=`, and `time=` if it has times.
    """
    chosen = read_options(options)
    chosen.refuse(("format", "encoding", "spark"), "applies only to files; use minedb.run")
    _check(con, "events", chosen)
    with _opened(con, schema, progress, chosen) as store:
        return Run(store, chosen).complete(sources.from_relation(store, table, chosen))


def load(
    con: Connection,
    inputs: Paths,
    *,
    schema: str = "minedb",
    progress: Progress | None = None,
    **options: Any,
) -> Loaded:
    """Store what is new in access logs, without mining."""
    chosen = read_options(options)
    chosen.refuse((*chosen.given("prepare", "mine"),), "applies to run, not to load")
    if sources.kind_of(chosen) != "log":
        raise UsageError("only access logs are stored; give baskets and matrices to run")
    _check(con, "log", chosen)
    files = find_files(as_paths(inputs))
    with _opened(con, schema, progress, chosen) as store:
        return store_logs(store, files, chosen)


def forget(con: Connection, before: Any, *, schema: str = "minedb") -> int:
    """Delete stored requests from before a time, and the row-level results made from them.

    Returns the number of requests deleted.
    """
    try:
        moment = values.instant(before)
    except ValueError as error:
        raise UsageError(f"--before {before} {error}") from None
    with _opened(con, schema, None, Options()) as store:
        return forget_before(store, moment)


def open(con: Connection, *, schema: str = "minedb") -> Result:
    """The result that an earlier run stored, without mining."""
    with Executor(con) as db:
        store = Store(db, schema)
        if not store.last_run():
            hint = '; a file from the command line needs schema="main"' if schema != "main" else ""
            hint = "; for another database, `use` it first" if "." in schema else hint
            raise InputError(f"{store.database}.{schema} holds no results; run minedb first{hint}")
        return Result(store)


@contextmanager
def _opened(
    con: Connection, schema: str, progress: Progress | None, options: Options
) -> Iterator[Store]:
    if not schema or not isinstance(schema, str):
        raise UsageError("schema= must be a name")
    if options.spark is None:
        executor = Executor(con, progress)
    else:
        from minedb.spark.executor import SparkExecutor

        executor = SparkExecutor(con, progress, options)
    with executor as db:
        store = Store(db, schema)
        store.check_writable()
        with store.as_guest():
            yield store


@contextmanager
def _files(inputs: list[str], demo: bool) -> Iterator[list[InputFile]]:
    if demo:
        with demo_log() as path:
            yield [InputFile(str(path))]
    else:
        yield find_files(inputs)


def _check(con: Connection, kind: str, options: Options) -> None:
    """Refuse bad options before any work, in ways that cannot abort the caller's transaction."""
    sources.check_applies(kind, options)
    check_time_format(options)
    if options.export:
        check_folder(options.export)
    if kind == "log":
        check_format(options.format)
        check_visitor(options)
    elif kind == "events":
        wanted_columns(options)
    for name in options.given().keys() & {
        "exclude",
        "antecedent",
        "consequent",
        "timezone",
        "time_format",
    }:
        value = getattr(options, name)
        try:
            with con.cursor() as apart:
                apart.execute(render("store/check_option", option=name, value=value))
        except duckdb.Error as error:
            cause = str(error).splitlines()[0].partition(": ")[2]
            raise UsageError(f"{flag_of(name)} {value} is not valid: {cause}") from None
