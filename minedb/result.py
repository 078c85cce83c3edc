"""A handle on stored results."""

import html
import os
from collections.abc import Iterable
from typing import Any

import duckdb

from minedb import catalog, values
from minedb.errors import UsageError
from minedb.executor import Executor, select_from
from minedb.logs.load import Loaded
from minedb.store import Store
from minedb.summary import summarize
from minedb.templates import Sql, identifier, render


class Result:
    """The results in one schema. Each table is an attribute, as a DuckDB relation: `result.rules`.

    It shows whatever the schema holds now, so a later run into the same schema changes it.
    """

    def __init__(self, store: Store, loaded: Loaded | None = None) -> None:
        self._con, self._database, self._schema = store.db.con, store.database, store.schema
        self.loaded = loaded

    def __getattr__(self, name: str) -> duckdb.DuckDBPyRelation:
        if name not in catalog.VIEWS:
            raise AttributeError(f"no result table {name!r}; there are {', '.join(catalog.VIEWS)}")
        return self._con.sql(select_from(self._qualified(name)))

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *catalog.VIEWS]

    def recommend(self, pages: str | Iterable[str], k: int = 5) -> duckdb.DuckDBPyRelation:
        """The k likeliest next pages, given those seen so far, the latest last."""
        seen = [pages] if isinstance(pages, str) else [str(page) for page in pages]
        if not isinstance(k, int) or k < 0:
            raise UsageError(f"k must be a whole number, not {k!r}")
        return self._call("recommend", seen, k)

    def time_rules(self, t1: float, t2: float) -> duckdb.DuckDBPyRelation:
        """The rules with their measures for another window."""
        try:
            return self._call("time_rules", *values.window((t1, t2)))
        except ValueError as error:
            raise UsageError(f"the window {t1},{t2} {error}") from None

    def rule_delays(self, rule_id: int) -> duckdb.DuckDBPyRelation:
        """The delay in seconds of each transaction that holds a rule."""
        return self._call("rule_delays", int(rule_id))

    def rule_transactions(self, rule_id: int) -> duckdb.DuckDBPyRelation:
        """All rows of the transactions that hold a rule."""
        return self._call("rule_transactions", int(rule_id))

    def summary(self, width: int = 100) -> str:
        return summarize(self._reader(), width)

    def report(self, path: str | os.PathLike[str]) -> None:
        """Write the report, one HTML file that works offline."""
        from minedb.report.page import write_report

        write_report(self._reader(), path)

    def __repr__(self) -> str:
        return self.summary()

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(self.summary(120))}</pre>"

    def _qualified(self, name: str) -> Sql:
        return Sql(f"{self._schema}.{identifier(name)}")

    def _call(self, macro: str, *arguments: Any) -> duckdb.DuckDBPyRelation:
        if self._con.sql(render("store/current_database")).fetchall() != [(self._database,)]:
            raise UsageError(
                f"{macro} reads the current database; first run: use {identifier(self._database)}"
            )
        return self._con.sql(
            render("store/call", macro=self._qualified(macro), arguments=arguments)
        )

    def _reader(self) -> Executor:
        db = Executor(self._con)
        for name in (*catalog.VIEWS, "minedb_events"):
            db.bind(name, self._qualified(name))
        return db
