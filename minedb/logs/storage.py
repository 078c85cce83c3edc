"""What may be stored together in one schema, and how stored logs are forgotten."""

import hashlib
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from minedb.errors import InputError
from minedb.inputs.files import InputFile
from minedb.logs.load import Loaded, Loader
from minedb.options import Options
from minedb.store import Store
from minedb.templates import Sql

SHORTEST_KEY = 16


def store_logs(
    store: Store, files: Sequence[InputFile], options: Options, demo: bool = False
) -> Loaded:
    """Store what is new in the files: all of it, or nothing."""
    db, key = store.db, read_key(options)
    key_check = key and hashlib.sha256(f"check {key}".encode()).hexdigest()
    has_logs = store.installed and db.value("store/has_logs")
    has_real_logs = has_logs and not store.demo
    if has_real_logs and demo:
        raise InputError(
            "this database holds real logs, which the demo must not join; use another --db"
        )
    if has_real_logs and key_check != store.key_check:
        stored = (
            "hashed with a key: pass the same --hash-key"
            if store.key_check
            else "not hashed: leave out --hash-key"
        )
        raise InputError(f"the addresses stored here are {stored}, or use another --db")
    with db.transaction():
        store.install()
        if has_logs and store.demo and (not demo or key_check != store.key_check):
            pieces = [piece for piece, *_ in db.rows("requests/pieces")]
            db.run("requests/discard_pieces", schema=store.schema, pieces=pieces)
        loaded = Loader(store, options, key).load(files)
        loaded.require_a_log()
        db.run("store/set_format", schema=store.schema, key_check=key_check, demo=demo)
    return loaded


def all_stored(store: Store) -> Loaded:
    pieces = store.db.records("requests/pieces") if store.installed else []
    if not pieces:
        raise InputError("no logs are stored yet; name a log file, or try --demo")
    spans = [(piece["piece"], 0, piece["lines"]) for piece in pieces]
    return Loaded(spans, len({piece["file"] for piece in pieces}), sum(stop for *_, stop in spans))


def forget_before(store: Store, before: datetime) -> int:
    store.drop_abandoned()
    if not store.installed:
        return 0
    db, run = store.db, store.last_run()
    if run and run["source"] == "log" and store.own.get("minedb_page_views") == "view":
        raise InputError(
            "the last run's rows are Parquet files in its --work-dir, which forget cannot edit; "
            "run again with --since, and delete the old run's folder there"
        )
    with db.transaction():
        requests: int = db.value("requests/older", before=before)
        db.run("requests/forget", schema=store.schema, before=before)
        if run and run["source"] == "log":
            stored = [Sql(name) for name, kind in store.own.items() if kind == "table"]
            db.run("requests/forget_results", schema=store.schema, before=before, tables=stored)
    return requests


def read_key(options: Options) -> str | None:
    if not options.hash_key:
        return None
    with InputFile(options.hash_key).errors_named():
        secret = Path(options.hash_key).read_bytes().strip()
    if len(secret) < SHORTEST_KEY:
        raise InputError(
            f"--hash-key {options.hash_key} must hold {SHORTEST_KEY} characters or more; "
            "make one with: openssl rand -hex 32"
        )
    return hashlib.sha256(secret).hexdigest()
