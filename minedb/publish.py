"""Replaces the stored results, whole or not at all."""

from typing import Any

from minedb.draft import Draft
from minedb.interface import refresh_interface
from minedb.templates import Sql, identifier


def publish(
    draft: Draft, tables: dict[str, Sql], views: dict[str, Sql], run: dict[str, Any]
) -> None:
    """`tables` and `views` give the query behind each stored name that is to be replaced.

    Staged tables replace theirs too.
    """
    store, db = draft.store, draft.store.db
    db.progress("storing the results")
    drafted = draft.adopt()
    with db.transaction():
        store.install()
        store.drop_abandoned()
        statements = store.dropping(f"minedb_{name}" for name in (*tables, *store.staged, *views))
        for name, query in tables.items():
            statements += store.creating("table", f"minedb_{name}", query)
        for name, scratch in store.staged.items():  # only now, as those may have read it
            statements += store.renaming(scratch, f"minedb_{name}")
        for name, query in views.items():
            statements += store.creating("view", f"minedb_{name}", query)
        store.execute(statements)
        current = drafted or (store.last_run() or {}).get("interface")
        run = run | {"interface": refresh_interface(store, draft.options, current)}
        columns = {identifier(column): value for column, value in run.items()}
        db.run("store/add_run", schema=store.schema, run=columns)
