"""Turns an event table, wherever it came from, into `input_rows`: an owner, an item and a time."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

import duckdb

from minedb.errors import InputError, UsageError
from minedb.executor import Executor, select_from
from minedb.inputs.headers import cells, column_place
from minedb.inputs.times import settle_time_format
from minedb.options import Options, flag_of
from minedb.templates import NUMBER_TYPE, identifier

TIME_KINDS = {
    None: "none",
    "TIMESTAMP WITH TIME ZONE": "instant",
    "TIMESTAMP": "local",
    "TIMESTAMP_S": "local",
    "TIMESTAMP_MS": "local",
    "TIMESTAMP_NS": "local",
    "DATE": "local",
    "TIME": "elapsed",
    "INTERVAL": "elapsed",
}


def wanted_columns(options: Options) -> dict[str, str]:
    """The column that each of the event options names."""
    if not options.item or not (options.transaction or options.visitor):
        raise UsageError("an event table needs --item, and either --transaction or --visitor")
    if options.visitor and not options.time:
        raise UsageError("--visitor needs --time to cut sessions; or use --transaction")
    named = {role: getattr(options, role) for role in ("transaction", "visitor", "item", "time")}
    return {role: column for role, column in named.items() if column}


def pick_columns(db: Executor, columns: Sequence[str], source: str, options: Options) -> list[int]:
    """Define `picked` as the owner, item and time columns of `source`. Returns their places."""
    places = [
        column_place(name, columns, flag_of(role), source)
        for role, name in wanted_columns(options).items()
    ]
    db.define("transactions/picked", places=[place + 1 for place in places])
    return places


def describe(db: Executor, name: str) -> dict[str, str]:
    """Column names and types."""
    rows = db.run("transactions/describe", query=db.names[name].query)
    return {row[0]: row[1] for row in rows}


def pick_from_relation(db: Executor, source: Any, options: Options) -> str:
    """Define `picked` from a table, view, relation or data frame. Returns a name for it."""
    wanted_columns(options)
    name = source if isinstance(source, str) else "the relation"
    try:
        db.register("source", _find_table(db.con, source) if isinstance(source, str) else source)
    except (duckdb.Error, TypeError) as error:
        raise InputError(
            f"cannot read {name}: {str(error).splitlines()[0]}"
            if isinstance(source, str)
            else f"cannot read this {type(source).__name__}; give a table's name, a data frame, "
            "or a relation of the same connection"
        ) from error
    # DuckDB renames a column whose name differs from another's only in case.
    own_names = getattr(source, "column_names", getattr(source, "columns", ()))
    columns = list(describe(db, "source"))
    columns = [*map(str, own_names)] if len(own_names) == len(columns) else columns
    pick_columns(db, columns, name, options)
    return name


def read_times(db: Executor, source: str, options: Options) -> None:
    """Define `input_rows` from `cells`, with its times in UTC."""
    column_type = describe(db, "cells")["time"] if options.time else None
    kind, time_format = TIME_KINDS.get(column_type, "text"), None
    place = f"{source}, column {options.time}"
    if NUMBER_TYPE.fullmatch(column_type or "") and "%" not in (options.time_format or ""):
        kind = "number"
    if kind in ("text", "number"):
        db.define("transactions/spelled_times")
        db.each(lambda shard: shard.define(f"transactions/{kind}_clues", "time_clues"))
        time_format = settle_time_format(db, place, options, epochs=False)
    db.define("transactions/input_rows", kind=kind, time_format=time_format, zone=options.timezone)
    if kind == "text" or (kind == "number" and options.time_format):
        for (value,) in chain(*db.each(_unreadable_times)):
            raise InputError(
                f"{place}: {value[:80]!r} is not a time that minedb can read; "
                "correct it, or give its pattern with --time-format"
            )
        db.drop("cells")


def _unreadable_times(shard: Executor) -> list[Any]:
    shard.materialize("input_rows")
    return shard.rows("transactions/unreadable_time")


def _find_table(con: duckdb.DuckDBPyConnection, name: str) -> duckdb.DuckDBPyRelation:
    """Look a name up as a relation, as a failed statement would abort the caller's transaction."""
    for parts in ([name], cells(name, ".")):
        if 1 <= len(parts) <= 3 and all(parts):
            with suppress(duckdb.CatalogException):
                return con.sql(select_from(identifier(*parts)))
    raise InputError(f"there is no table or view {name!r}; for a file, use minedb.run")
