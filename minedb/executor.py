"""Runs every statement, and keeps the names by which one step reads what another made.

A template is plain SQL over plain names: `from candidates`. The executor knows which scratch
table or query each name stands for, and puts those definitions in front of the statement.
"""

import re
import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, TypeVar

import duckdb

from minedb.errors import MinedbError
from minedb.interrupts import Interruptible
from minedb.templates import Sql, identifier, render

T = TypeVar("T")
Progress = Callable[[str], None]
READ_NAMES = re.compile(r"--.*|\b(?:from|join)\s+(\w+)")  # a comment reads nothing
OWN_NAMES = re.compile(
    r"^(?:with (?:recursive )?)?(\w+) as (?:(?:not )?materialized )?\($", re.MULTILINE
)
SCRATCH_PREFIX = "minedb_scratch_"
TEMPORARY = identifier("temp", "main")


@dataclass(frozen=True)
class Relation:
    """What a name stands for, and the scratch tables that go when the name goes."""

    query: Sql
    tables: tuple[Sql, ...] = ()
    parts: tuple[Sql, ...] = ()  # if the query is a union


class Executor:
    shard, shards = 0, 1

    def __init__(self, con: duckdb.DuckDBPyConnection, progress: Progress | None = None) -> None:
        self.con, self._interruptible = con, Interruptible(con)
        self.progress: Progress = progress or (lambda _: None)
        self.names: dict[str, Relation] = {}
        self.seconds: defaultdict[str, float] = defaultdict(float)  # by stage
        self.memo: dict[str, Any] = {}  # what a task may keep for the next, if it runs here too
        self.scratch: dict[Sql, str] = {}  # each scratch object, and whether it is a table or view
        self.registered: list[str] = []
        self.token, self.made = secrets.token_hex(4), 0
        self.in_callers_transaction = False

    def __enter__(self) -> "Executor":
        first, second = self.value("executor/transaction_id"), self.value("executor/transaction_id")
        self.in_callers_transaction = first == second
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            self._drop_objects(list(self.scratch))
            for name in self.registered:
                self.con.unregister(name)
        except (MinedbError, duckdb.Error):
            if error is None:
                raise  # otherwise the transaction is aborted, and its rollback removes them

    # Running steps

    def sql(self, step: str, /, **arguments: Any) -> Sql:
        """A step's query, with the definition of each name that it reads."""
        query = render(step, shard=self.shard, shards=self.shards, **arguments)
        read = sorted(set(READ_NAMES.findall(query)) - set(OWN_NAMES.findall(query)))
        inputs = [(identifier(name), self.names[name].query) for name in read if name in self.names]
        return render("executor/with_inputs", inputs=inputs, query=query) if inputs else query

    def execute(self, step: str, statement: str) -> list[Any]:
        with self._running(step):
            return self._interruptible(lambda: self.con.execute(statement).fetchall())

    @contextmanager
    def _running(self, step: str) -> Iterator[None]:
        """Times a step, and names it in any failure."""
        start = time.perf_counter()
        try:
            yield
        except duckdb.Error as error:
            cause = str(error).split("\n")[0]
            advice = "; roll back your transaction" if self.in_callers_transaction else ""
            raise MinedbError(f"{step} failed: {cause}{advice}") from error
        finally:
            self.seconds[step.partition("/")[0]] += time.perf_counter() - start

    def rows(self, step: str, /, **arguments: Any) -> list[Any]:
        return self.execute(step, self.sql(step, **arguments))

    def value(self, step: str, /, **arguments: Any) -> Any:
        return self.rows(step, **arguments)[0][0]

    def records(self, step: str, /, **arguments: Any) -> list[dict[str, Any]]:
        rows = self.rows(step, **arguments)
        columns = [column[0] for column in self.con.description]
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def all_of(self, name: str) -> list[Any]:
        return self.rows("executor/select", table=Sql(name))

    def arrays(self, step: str, /, **arguments: Any) -> dict[str, Any]:
        """A step's columns as NumPy arrays."""
        query = self.sql(step, **arguments)
        with self._running(step):
            return dict(self._interruptible(lambda: self.con.execute(query).fetchnumpy()))

    def run(self, step: str, /, **arguments: Any) -> list[Any]:
        """Run statements that name their tables in full."""
        return self.execute(step, render(step, **arguments))

    def insert(self, table: Sql, step: str, /, **arguments: Any) -> None:
        with self.inserting(table, step, **arguments):
            pass

    @contextmanager
    def inserting(self, table: Sql, step: str, /, **arguments: Any) -> Iterator[None]:
        """Insert a step's rows while the block runs. Any statement in it waits its turn."""
        insert = render("store/insert", table=table, query=self.sql(step, **arguments))
        running = self._interruptible.start(lambda: self.con.execute(insert))
        try:
            yield
        finally:
            with self._running(step):
                self._interruptible.result(running)

    def each(self, task: Callable[["Executor"], T]) -> list[T]:
        """Run a task on every shard of the row-level data. One machine has one shard.

        Outside the task, a name that it made stands for the rows of all shards together.
        """
        return [task(self)]

    def lasting_query(self, name: str) -> Sql | None:
        """A query for a name's rows that will outlive this run, if they need not be copied."""
        return None

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing: in a transaction of our own, unless the caller has one open."""
        if self.in_callers_transaction:
            yield
            return
        try:
            self.run("executor/begin")
            yield
            self.run("executor/commit")
        except BaseException:
            with suppress(duckdb.Error):  # it had not begun, or has ended already
                self.con.rollback()
            raise

    # Naming what steps make

    def make(self, step: str, name: str = "", /, **arguments: Any) -> int:
        """Run a step into a scratch table, named after its file by default. Returns its rows."""
        table = Sql(f"{TEMPORARY}.{self.scratch_name()}")
        query = self.sql(step, **arguments)
        self.scratch[table] = "table"  # already, as Ctrl-C may come just when it is made
        create = render("executor/create", name=table, query=query)
        rows: int = self.execute(step, create)[0][0]
        self.adopt(name or step.rpartition("/")[2], table)
        return rows

    def adopt(self, name: str, table: Sql) -> None:
        """Name a table that is to be dropped like a scratch table."""
        self.scratch[table] = "table"
        self.set(name, Relation(select_from(table), (table,)))

    def define(self, step: str, name: str = "", /, **arguments: Any) -> None:
        """Name a step without running it: it runs inside whichever step reads it."""
        name = name or step.rpartition("/")[2]
        replaced = self.names[name].tables if name in self.names else ()  # it may read them
        self.names[name] = Relation(self.sql(step, **arguments), replaced)

    def materialize(self, name: str) -> int:
        """Run a defined step now, as several others will read it."""
        return self.make("executor/select", name, table=Sql(name))

    def bind(self, name: str, table: Sql) -> None:
        """Name a table that is not ours to drop."""
        self.set(name, Relation(select_from(table)))

    def register(self, name: str, data: Any) -> None:
        """Name NumPy columns, a data frame or a relation."""
        view = self.scratch_name()
        self._interruptible(lambda: self.con.register(view, data))
        self.registered.append(view)
        self.bind(name, Sql(f"{TEMPORARY}.{view}"))

    @contextmanager
    def reading(self, name: str, data: Any) -> Iterator[None]:
        """Register data for one block, so that its memory is free afterwards."""
        self.register(name, data)
        yield
        self._interruptible(lambda: self.con.unregister(self.registered.pop()))
        self.drop(name)

    def alias(self, name: str, source: str) -> None:
        self.set(name, Relation(self.names[source].query))

    def move(self, source: str, name: str) -> None:
        self.set(name, self.names.pop(source))

    def append(self, source: str, name: str) -> None:
        """Move the rows of one name to the end of another, without copying."""
        parts = [self.names.pop(part) for part in (name, source) if part in self.names]
        self.names[name] = union(parts)

    def drop(self, *names: str) -> None:
        gone = [self.names.pop(name) for name in names if name in self.names]
        self._drop_objects([table for relation in gone for table in relation.tables])

    def set(self, name: str, relation: Relation) -> None:
        self.drop(name)
        self.names[name] = relation

    def scratch_name(self) -> str:
        self.made += 1
        return f"{SCRATCH_PREFIX}{self.token}_{self.made}"

    def _drop_objects(self, objects: list[Sql]) -> None:
        if present := [(Sql(self.scratch[o]), o) for o in objects if o in self.scratch]:
            self.run("executor/drop", objects=present)
        for name in objects:
            self.scratch.pop(name, None)


def select_from(table: Sql) -> Sql:
    return render("executor/select", table=table)


def union(parts: Sequence[Relation]) -> Relation:
    queries = tuple(query for part in parts for query in part.parts or [part.query])
    tables = tuple(table for part in parts for table in part.tables)
    return Relation(render("executor/union", queries=queries), tables, queries)
