"""The views and macros through which users read the stored tables."""

from importlib.metadata import version

import xxhash

from minedb import catalog
from minedb.options import Options
from minedb.store import Store
from minedb.templates import Sql, identifier, render, sources


def refresh_interface(store: Store, options: Options, current: str | None) -> str:
    """Make them, unless they are whole and their digest is `current`. Returns the digest.

    A view keeps the types that it was made with, so those of the stored tables count too.
    """
    context = {"detector": options.detector, "cutoff": options.cutoff}
    stored = [*map(Sql, catalog.STORED_TABLES)]
    types = store.db.run("store/types", schema=store.schema, tables=stored)
    basis = (version("minedb"), sources("public", "macros", "shared"), store.name, context, types)
    digest = xxhash.xxh3_128_hexdigest(repr(basis).encode())
    if digest != current or not store.own.keys() >= catalog.ALL_NAMES:
        statements = store.dropping((*catalog.RESULT_VIEWS, *catalog.MACROS))
        statements += store.creating_views(catalog.RESULT_VIEWS)
        for name in catalog.MACROS:
            query = render(f"macros/{name}", schema=str(identifier(store.name)), **context)
            statements += store.creating("macro", name, query, catalog.description(query, name))
        store.execute(statements)
    return digest
