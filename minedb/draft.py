"""A schema's first views and macros, made on a second connection while the first one mines.

They take about as long as a small mining does. They are made over empty stand-ins, which
publishing replaces. If the real tables have other types, publishing makes the views again.
"""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress

from minedb import catalog
from minedb.errors import MinedbError
from minedb.executor import Executor
from minedb.interface import refresh_interface
from minedb.options import Options
from minedb.store import Store
from minedb.templates import Sql, render

STOOD_IN_FOR = [name for name in catalog.STORED_TABLES if name != "shard_lines"]  # install has it


class Draft:
    def __init__(self, store: Store, options: Options, views: dict[str, Sql]) -> None:
        """`views` has the query of each stored name that is known to need no table."""
        self.store, self.options, self.views = store, options, dict(views)
        self.own_before = dict(store.own)
        self.making: Future[str] | None = None

    def __enter__(self) -> "Draft":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        """Unless the run was stored, leave nothing of the draft."""
        if not self.making:
            return
        twin = self.twin
        with twin.db.con, suppress(MinedbError):
            if error and self.making.result() and not twin.last_run():
                self.store.own = self.own_before
                with twin.db.transaction():
                    twin.execute(twin.dropping(twin.own.keys() - self.own_before))

    def start(self) -> None:
        """Not where results are stored, nor in a caller's transaction, which has one connection."""
        db = self.store.db
        has_results = any(f"minedb_{name}" in self.own_before for name in STOOD_IN_FOR)
        if not (self.making or has_results or db.in_callers_transaction):
            self.twin = self.store.on(Executor(db.con.cursor()))
            self.making = ThreadPoolExecutor(1).submit(self._make, self.twin)

    def adopt(self) -> str | None:
        """Wait for the views and macros. Returns their digest, if they were made."""
        if self.making:
            with suppress(MinedbError):  # publishing will make them, or say why it cannot
                digest = self.making.result()
                self.store.own |= self.twin.own
                return digest
        return None

    def _make(self, twin: Store) -> str:
        with twin.db.transaction():
            twin.install()
            twin.db.run("store/use", schema=twin.schema)
            statements = []
            for name in STOOD_IN_FOR:
                if name in twin.staged:
                    no_rows = render("store/no_rows", table=twin.public(twin.staged[name]))
                    statements += twin.creating("table", f"minedb_{name}", no_rows)
                else:
                    query = self.views.setdefault(name, render("store/blank", table=name))
                    statements += twin.creating("view", f"minedb_{name}", query)
            twin.execute(statements)
            return refresh_interface(twin, self.options, None)
