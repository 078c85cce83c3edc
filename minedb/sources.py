"""Brings each kind of input to the same point: `visits`, the views with their sessions."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from minedb.errors import InputError
from minedb.executor import Executor
from minedb.inputs.baskets import read_baskets
from minedb.inputs.files import InputFile
from minedb.inputs.matrix import read_matrix
from minedb.inputs.table_files import read_event_file
from minedb.inputs.tables import describe, pick_from_relation, read_times
from minedb.logs.clean import clean
from minedb.logs.load import Loaded
from minedb.options import Options
from minedb.sessions import cut_sessions
from minedb.store import Store

LOG_OPTIONS = (
    "host",
    "keep_query",
    "group",
    "assets",
    "drop_directories",
    "keep_bots",
    "trails",
    "keywords",
    "hash_key",
)
TIME_OPTIONS = ("since", "until", "split", "drop_automatic")


@dataclass
class Source:
    kind: str  # log, events, baskets or matrix
    inputs: list[str]
    timed: bool
    visitors_by: str | None = None  # None if the input has its own transactions
    notes: list[str] = field(default_factory=list)
    loaded: Loaded | None = None
    column_order: list[str] = field(default_factory=list)


def kind_of(options: Options) -> str:
    """What the options say that the input is."""
    if options.format and options.format.lower() in ("baskets", "matrix"):
        return options.format.lower()
    return "events" if options.item or options.transaction or options.time else "log"


def check_applies(kind: str, options: Options) -> None:
    if kind != "log":
        options.refuse(LOG_OPTIONS, "applies only to access logs")
    if kind != "log" and not options.time:
        options.refuse(TIME_OPTIONS, "needs times; for an event table, name them with --time")
    if kind in ("baskets", "matrix"):
        options.refuse(("item", "time", "visitor"), f"does not apply to --format {kind}")


def select_lines(db: Executor, loaded: Loaded) -> None:
    columns = np.array(loaded.spans, np.int32).reshape(-1, 3).T.copy()
    db.register("spans", dict(zip(("piece", "span_start", "span_stop"), columns, strict=True)))
    db.define("requests/selected")


def from_log(db: Executor, inputs: list[str], loaded: Loaded, options: Options) -> Source:
    visitors_by, notes = clean(db, options)
    cut_sessions(db, options, own_ids=False)
    return Source("log", inputs, True, visitors_by, notes, loaded)


def from_relation(store: Store, relation: Any, options: Options) -> Source:
    """Where all rows will be stored as they are, they are read straight to their place."""
    db = store.db
    name = pick_from_relation(db, relation, options)
    is_kept = not (options.time or options.exclude or options.min_pages > 1)
    read = partial(store.stage, "baskets") if is_kept else db.make
    read("transactions/snapshot", "cells", numbered=bool(options.time))
    read_times(db, name, options)
    return from_rows(db, Source("events", [name], bool(options.time)), options)


def from_files(db: Executor, inputs: list[str], files: list[InputFile], options: Options) -> Source:
    if options.spark is None:
        columns = read_cells(db, files, options)
    else:
        from minedb.spark.inputs import read_on_workers

        columns = read_on_workers(db, files, options)
    read_times(db, ", ".join(inputs), options)
    source = Source(kind_of(options), inputs, bool(options.time), column_order=columns)
    return from_rows(db, source, options)


def read_cells(
    db: Executor, files: Sequence[InputFile], options: Options, first: int = 0
) -> list[str]:
    """Make `cells` from tables, baskets or matrices. Returns a matrix's columns in order."""
    read = {"events": read_event_file, "baskets": read_baskets, "matrix": read_matrix}
    columns: list[str] = []
    for number, file in enumerate(files, first):
        db.progress(f"reading {file}")
        columns += read[kind_of(options)](db, file, number, options) or []
    return columns


def from_rows(db: Executor, source: Source, options: Options) -> Source:
    for column, kind in describe(db, "input_rows").items():
        if (
            column == "item"
            and kind.endswith(("]", ")"))
            and not kind.startswith(("DECIMAL", "ENUM"))
        ):
            raise InputError(f"--item {options.item} is a {kind}; unnest it to one item a row")
    needs_time = bool(options.visitor)
    db.define(
        "transactions/usable_rows",
        keep_empty=source.kind == "matrix",
        needs_time=needs_time,
        since=options.since,
        until=options.until,
    )
    db.define(
        "transactions/as_views",
        "views" if needs_time else "visits",
        needs_time=needs_time,
        filtered=any(db.each(lambda shard: shard.make("transactions/unusable_counts"))),
    )
    if needs_time:
        cut_sessions(db, options, own_ids=True)
        source.visitors_by = options.visitor
    return source
