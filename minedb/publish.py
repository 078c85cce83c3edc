"""Replaces the stored results, whole or not at all."""

from importlib.metadata import version
from typing import Any

import xxhash

from minedb import catalog
from minedb.store import Store
from minedb.templates import Sql, identifier, render, sources


def publish(
    store: Store, tables: dict[str, Sql], views: dict[str, Sql], run: dict[str, Any], **context: Any
) -> None:
    """`tables` and `views` give the query behind each stored name that is to be replaced.

    Staged tables replace theirs too.
    """
    db = store.db
    db.progress("storing the results")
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
        run = run | {"interface": _refresh_interface(store, context)}
        columns = {identifier(column): value for column, value in run.items()}
        db.run("store/add_run", schema=store.schema, run=columns)


def _refresh_interface(store: Store, context: dict[str, Any]) -> str:
    """Make the views and macros, unless they would come out as they are. Returns their digest.

    A view keeps the types that it was made with, so those of the stored tables count too.
    """
    stored = [*map(Sql, catalog.PREPARED_TABLES + catalog.MINED_TABLES)]
    types = store.db.run("store/types", schema=store.schema, tables=stored)
    basis = (version("minedb"), sources("public", "macros", "shared"), store.name, context, types)
    digest = xxhash.xxh3_128_hexdigest(repr(basis).encode())
    is_whole = store.own.keys() >= catalog.ALL_NAMES
    if not is_whole or (store.last_run() or {}).get("interface") != digest:
        statements = store.dropping((*catalog.RESULT_VIEWS, *catalog.MACROS))
        statements += store.creating_views(catalog.RESULT_VIEWS)
        for name in catalog.MACROS:
            query = render(f"macros/{name}", schema=str(identifier(store.name)), **context)
            statements += store.creating("macro", name, query, catalog.description(query, name))
        store.execute(statements)
    return digest
