"""The schema that holds logs and results: what is minedb's there, and how to add to it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from typing import Any

import numpy as np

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
        self.had_schema = existing is not None
        self.staged: dict[str, str] = {}  # the scratch name of each table that awaits its own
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

    def on(self, db: Executor) -> "Store":
        """This schema as another connection to the database finds it."""
        twin = copy(self)
        twin.db, twin.own = db, dict(self.own)
        return twin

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
            self.execute([self.commenting("table", table) for table in tables])
            no_lines = render("store/blank", table="shard_lines")
            self.execute(self.creating("view", "minedb_shard_lines", no_lines))
        self.execute(self.creating_views(v for v in catalog.LOG_VIEWS if v not in self.own))

    def insert_rows(self, table: str, rows: Sequence[Sequence[Any]]) -> None:
        if rows:
            columns = {
                f"column_{n}": _array(values) for n, values in enumerate(zip(*rows, strict=True))
            }
            with self.db.reading("new_rows", columns):
                self.db.insert(self.table(table), "executor/select", table=Sql("new_rows"))

    # Staging

    def stage(self, table: str, step: str, name: str, /, **arguments: Any) -> None:
        """Like `make`, but in this schema, so that `table` can be stored without a copy."""
        scratch = self.staged[table] = self.db.scratch_name()
        query = self.db.sql(step, **arguments)
        self.db.adopt(name, self.public(scratch))
        create = render("store/stage", schema=self.schema, name=self.public(scratch), query=query)
        with self.db.transaction():
            self.db.execute(step, create + self.commenting("table", scratch))

    def drop_abandoned(self) -> None:
        """Remove what a killed run had staged."""
        others = self.own.keys() - self.staged.values()
        self.execute(self.dropping(name for name in others if name.startswith(SCRATCH_PREFIX)))

    @contextmanager
    def as_guest(self) -> Iterator[None]:
        """If the block fails, take back a schema that was made only for its work."""
        try:
            yield
        except BaseException:
            # In a caller's transaction, a needless drop could abort it: it may write elsewhere.
            may_have_made = self.staged or not self.db.in_callers_transaction
            if may_have_made and not (self.had_schema or self.installed):
                with suppress(MinedbError):  # the caller's transaction is aborted already
                    self.execute(self.dropping(self.staged.values()))
                    self.db.run("executor/drop", objects=[(Sql("schema"), self.schema)])
            raise

    # Statements, to be sent together

    def dropping(self, names: Iterable[str]) -> list[Sql]:
        old = [(Sql(self.own[name]), self.public(name)) for name in names if name in self.own]
        return [render("executor/drop", objects=old)] if old else []

    def creating_views(self, names: Iterable[str]) -> list[Sql]:
        statements = []
        for name in names:
            query = render(f"public/{name}")
            described = catalog.description(query, name)
            if twin := catalog.TWINS.get(name):
                statements += self.dropping([twin]) + self.creating("view", twin, query)
                query = select_from(Sql(twin))
            statements += self.creating("view", name, query, described)
        return statements

    def creating(
        self, kind: str, name: str, query: Sql, described: Description = INTERNAL
    ) -> list[Sql]:
        create = render(
            "store/create",
            kind=Sql(kind),
            name=self.public(name),
            parameters=described.parameters,
            query=query,
        )
        kind = "macro table" if kind == "macro" else kind
        return [create, self.commenting(kind, name, described)]

    def renaming(self, table: str, name: str) -> list[Sql]:
        self.own[name] = self.own[table]
        return [render("store/rename", table=self.public(table), name=identifier(name))]

    def commenting(self, kind: str, name: str, described: Description = INTERNAL) -> Sql:
        self.own[name] = kind
        return render(
            "store/comment",
            kind=Sql(kind),
            name=self.public(name),
            about=described.about + OWN_MARK,
            descriptions=[(identifier(column), text) for column, text in described.columns.items()],
        )

    def execute(self, statements: Sequence[Sql]) -> None:
        if statements:
            self.db.execute("store/create", "\n".join(statements))


def _array(values: Sequence[Any]) -> Any:
    return np.array(values, np.uint64 if isinstance(values[0], int) else object)
