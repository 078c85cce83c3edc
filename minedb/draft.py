"""A schema's first views and macros, made on a second connection while the first one mines.

They take about as long as a small mining does. They are made over empty stand-ins, which
publishing replaces. If the real tables have other types, publishing makes the views again.
"""

from contextlib import suppress
from threading import Lock, Thread

from minedb import catalog
from minedb.errors import MinedbError
from minedb.executor import Executor
from minedb.interface import refresh_interface
from minedb.options import Options
from minedb.store import Store
from minedb.templates import Sql, render

# Store.install makes `shard_lines`.
STOOD_IN_FOR = [name for name in catalog.STORED_TABLES if name != "shard_lines"]


class Draft:
    def __init__(self, store: Store, options: Options, views: dict[str, Sql]) -> None:
        """`views` has the queries of the stored names that this run will publish as views."""
        self.store, self.options, self.views = store, options, dict(views)
        self.own_before = dict(store.own)
        self.is_wanted = not (
            store.db.in_callers_transaction  # a second connection would be outside it
            or any(f"minedb_{name}" in store.own for name in STOOD_IN_FOR)
            or store.last_run()
        )
        self.twin: Store | None = None
        self.digest: str | None = None
        self.thread, self.busy = Thread(target=self._try_to_make), Lock()

    def __enter__(self) -> "Draft":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        """Unless the run was stored, leave nothing of the draft."""
        if not (twin := self.twin):
            return
        with self.busy, twin.db.con, suppress(MinedbError):  # Ctrl-C may have cut `start` short
            if error and self.digest and not twin.last_run():
                self.store.own = self.own_before
                with twin.db.transaction():
                    twin.execute(twin.dropping(twin.own.keys() - self.own_before))

    def start(self) -> None:
        """Begin in the background, unless that has been done or is not wanted."""
        if self.is_wanted and not self.twin:
            self.twin = self.store.on(Executor(self.store.db.con.cursor()))
            self.thread.start()

    def adopt(self) -> str | None:
        """Wait for the views and macros. Returns their digest, if they were made."""
        if self.twin:
            self.thread.join()
            if self.digest:
                self.store.own |= self.twin.own
        return self.digest

    def _try_to_make(self) -> None:
        assert self.twin
        with self.busy, suppress(MinedbError):  # publishing will make them, or say why it cannot
            self.digest = self._make(self.twin)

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
                    query = self.views.get(name) or render("store/blank", table=name)
                    statements += twin.creating("view", f"minedb_{name}", query)
            twin.execute(statements)
            return refresh_interface(twin, self.options, None)
