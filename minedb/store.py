"""The schema that holds logs and results: what is minedb's there, and how it is replaced."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
import xxhash

from minedb import catalog
from minedb.catalog import INTERNAL, Description
from minedb.errors import InputError, MinedbError, UsageError
from minedb.executor import SCRATCH_PREFIX, Executor, select_from
from minedb.templates import Sql, identifier, render

FORMAT_VERSION = 1
OWN_MARK = " [minedb]"


class Store:
    def __init__(self, db: Executor, schema: str) -> None:
        self.db = db
        for (setting,) in db.run("store/unusual_settings"):
            raise UsageError(f"minedb's SQL needs DuckDB's default {setting}; run: reset {setting}")
        self.database, self.read_only, existing, clashes = db.run("store/place", schema=schema)[0]
        if clashes:
            raise UsageError(
                f"{schema} is the name of another database; pass a different schema=, "
                f"or to work in that database, run: use {schema}"
            )
        self.name: str = existing or schema
        self.schema = identifier(self.database, self.name)
        found = (
            db.run("store/objects", database=self.database, schema=self.name) if existing else []
        )
        self.own = {n: kind for n, kind, about in found if (about or "").endswith(OWN_MARK)}
        self.foreign = [
            (name, kind)
            for name, kind, about in found
            if not (about or "").endswith(OWN_MARK)
            and name.lower() in catalog.ALL_NAMES
            and (name.lower() in catalog.MACROS) == (kind == "macro table")
        ]
        self.has_schema = existing is not None
        self.staged: Sql | None = None
        self.key_check: str | None = None
        self.demo = False
        if self.installed:
            version, *kinds = db.run("store/format", schema=self.schema)[0]
            if version > FORMAT_VERSION:
                raise InputError(
                    f"{self.database} is in format {version}, and this minedb reads up to "
                    f"{FORMAT_VERSION}; upgrade minedb"
                )
            self.key_check, self.demo = kinds
        for table in ("lines", "pieces", "files"):
            db.bind(f"stored_{table}", self.table(table))

    @property
    def installed(self) -> bool:
        return "minedb_format" in self.own

    def table(self, name: str) -> Sql:
        return Sql(f"{self.schema}.minedb_{name}")

    def public(self, name: str) -> Sql:
        return Sql(f"{self.schema}.{identifier(name)}")

    def last_run(self) -> dict[str, Any] | None:
        runs = self.db.records("store/last_run", schema=self.schema) if self.installed else []
        return runs[0] if runs else None

    def check_writable(self) -> None:
        if self.read_only:
            raise InputError(f"the database {self.database} is read-only; use one that is not")
        for name, kind in self.foreign:
            raise InputError(
                f"{self.name}.{name} is a {kind.split()[0]} that minedb did not make, and will not "
                "replace; rename it, or use another --db or schema="
            )

    def install(self) -> None:
        """Make the lasting tables and their views, if they are missing. Needs a transaction."""
        if not self.installed:
            self.db.run("store/install", schema=self.schema, version=FORMAT_VERSION)
            tables = [f"minedb_{table}" for table in catalog.LASTING_TABLES]
            self._execute([self._comment("table", table, INTERNAL) for table in tables])
            no_lines = render("store/blank", table="shard_lines")
            self._execute(self._create("view", "minedb_shard_lines", no_lines, INTERNAL))
        self._execute(self._views(view for view in catalog.LOG_VIEWS if view not in self.own))

    def insert_rows(self, table: str, rows: Sequence[Sequence[Any]]) -> None:
        if rows:
            columns = {
                f"column_{n}": _array(values) for n, values in enumerate(zip(*rows, strict=True))
            }
            with self.db.reading("new_rows", columns):
                self.db.insert(self.table(table), "executor/select", table=Sql("new_rows"))

    @contextmanager
    def guest(self) -> Iterator[None]:
        """If the block fails, take back a schema that was made only to stage rows in."""
        try:
            yield
        except BaseException:
            if self.staged and not self.has_schema:
                with suppress(MinedbError):  # the transaction is aborted, or the schema in use
                    self.db.run("executor/drop", objects=[(Sql("table"), self.staged)])
                    self.db.run("executor/drop", objects=[(Sql("schema"), self.schema)])
            raise

    def stage(self, step: str, name: str, /, **arguments: Any) -> None:
        """Like `make`, but in this schema, so that `publish` can keep the rows without a copy."""
        table = self.db.scratch_name()
        self.staged = self.public(table)
        self.db.adopt(name, self.staged)
        query = self.db.sql(step, **arguments)
        create = render("store/stage", schema=self.schema, name=self.staged, query=query)
        with self.db.transaction():
            self.db.execute(step, create + self._comment("table", table, INTERNAL))
        del self.own[table]

    def publish(
        self, tables: dict[str, Sql], views: dict[str, Sql], run: dict[str, Any], **context: Any
    ) -> None:
        """Replace the previous results, whole or not at all.

        `tables` and `views` give the query behind each stored name that is to be replaced.
        """
        self.db.progress("storing the results")
        abandoned = [name for name in self.own if name.startswith(SCRATCH_PREFIX)]
        with self.db.transaction():
            self.install()
            statements = self._drop([*abandoned, *(f"minedb_{name}" for name in tables | views)])
            for kind, queries in (("table", tables), ("view", views)):
                for name, query in queries.items():
                    statements += self._store(kind, f"minedb_{name}", query)
            self._execute(statements)
            run = run | {"interface": self._refresh_interface(context)}
            columns = {identifier(column): value for column, value in run.items()}
            self.db.run("store/add_run", schema=self.schema, run=columns)

    def _store(self, kind: str, name: str, query: Sql) -> list[Sql]:
        if self.staged and query == select_from(self.staged):
            self.own[name] = kind
            return [render("store/rename", table=self.staged, name=Sql(name))]
        return self._create(kind, name, query, INTERNAL)

    def _refresh_interface(self, context: dict[str, Any]) -> str:
        """Make the views and macros, unless they would come out as they are. Returns their digest.

        A view keeps the types that it was made with, so the stored tables' types count too.
        """
        names = (*catalog.RESULT_VIEWS, *catalog.MACROS)
        schema = str(identifier(self.name))
        macros = {n: render(f"macros/{n}", schema=schema, **context) for n in catalog.MACROS}
        stored = [Sql(name) for name in catalog.PREPARED_TABLES + catalog.MINED_TABLES]
        types = self.db.run("store/types", schema=self.schema, tables=stored)
        views = [render(f"public/{name}") for name in catalog.RESULT_VIEWS]
        digest = xxhash.xxh3_128_hexdigest(repr((macros, views, types)).encode())
        is_whole = self.own.keys() >= catalog.ALL_NAMES
        if not is_whole or (self.last_run() or {}).get("interface") != digest:
            statements = self._drop(names) + self._views(catalog.RESULT_VIEWS)
            for name, query in macros.items():
                statements += self._create("macro", name, query, catalog.description(query, name))
            self._execute(statements)
        return digest

    def _drop(self, names: Iterable[str]) -> list[Sql]:
        old = [(Sql(self.own[name]), self.public(name)) for name in names if name in self.own]
        return [render("executor/drop", objects=old)]

    def _views(self, names: Iterable[str]) -> list[Sql]:
        statements = []
        for name in names:
            query = render(f"public/{name}")
            described = catalog.description(query, name)
            if twin := catalog.TWINS.get(name):
                statements += self._drop([twin]) + self._create("view", twin, query, INTERNAL)
                query = select_from(Sql(twin))
            statements += self._create("view", name, query, described)
        return statements

    def _create(self, kind: str, name: str, query: Sql, described: Description) -> list[Sql]:
        create = render(
            "store/create",
            kind=Sql(kind),
            name=self.public(name),
            parameters=described.parameters,
            query=query,
        )
        return [create, self._comment("macro table" if kind == "macro" else kind, name, described)]

    def _comment(self, kind: str, name: str, described: Description) -> Sql:
        self.own[name] = kind
        return render(
            "store/comment",
            kind=Sql(kind),
            name=self.public(name),
            about=described.about + OWN_MARK,
            descriptions=[(identifier(column), text) for column, text in described.columns.items()],
        )

    def _execute(self, statements: Sequence[Sql]) -> None:
        if statements:
            self.db.execute("store/create", "\n".join(statements))


def _array(values: Sequence[Any]) -> Any:
    return np.array(values, np.uint64 if isinstance(values[0], int) else object)
