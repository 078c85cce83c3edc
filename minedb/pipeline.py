"""One run, from `visits` to stored results."""

import json
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

import xxhash

from minedb import catalog
from minedb.automatic import find_automatic
from minedb.clusters.k_apriori import k_apriori
from minedb.draft import Draft
from minedb.executor import Executor
from minedb.export import export
from minedb.logs.load import Loaded
from minedb.mining import miner
from minedb.options import Options
from minedb.publish import publish
from minedb.result import Result
from minedb.sources import Source
from minedb.store import Store
from minedb.templates import Sql, render


class Run:
    def __init__(self, store: Store, options: Options) -> None:
        self.store, self.db, self.options = store, store.db, options
        self.clock = time.perf_counter()
        self.facts: dict[str, Any] = {"started": datetime.now(UTC).replace(tzinfo=None)}
        self.stored: dict[str, str] = {}  # the name behind each table that will be replaced
        self.views: dict[str, Sql] = {}  # the query of each that needs no rows of its own

    def reuse(self, inputs: list[str], loaded: Loaded) -> Source | None:
        """Take up the stored sessions, if they were made from the same lines and options."""
        options, last = self.options, self.store.last_run()
        basis = (version("minedb"), version("crawler-user-agents"), loaded.lines)
        described = repr((basis, loaded.spans, options.given("prepare")))
        self.facts["preparation"] = xxhash.xxh3_128_hexdigest(described.encode())
        is_whole = all(f"minedb_{table}" in self.store.own for table in catalog.PREPARED_TABLES)
        if (
            not (last and is_whole)
            or last["preparation"] != self.facts["preparation"]
            or options.drop_automatic
        ):
            return None
        for name in ("events", "automatic_pages"):
            self.db.bind(name, self.store.table(name))
        self.facts["sessions"] = last["sessions"]
        return Source("log", inputs, True, last["visitors_by"], last["notes"], loaded)

    def complete(self, source: Source) -> Result:
        self._prepare(source)
        return self.finish(source)

    def finish(self, source: Source) -> Result:
        with Draft(self.store, self.options, self.views) as draft:
            self._mine(source, draft.start)
            self._publish(source, draft)
        if self.options.export:
            export(self.store, self.options.export)
        return Result(self.store, source.loaded)

    def _prepare(self, source: Source) -> None:
        """Make `events` from `visits`, and account for every line."""
        db, options = self.db, self.options
        judges = source.timed and (options.detector == "evidence" or options.drop_automatic)
        if judges:
            find_automatic(db, from_log=source.kind == "log")
        else:
            db.define("automatic/unjudged", "judged")
            db.define("store/blank", "automatic_pages", table="automatic_pages")
        if options.drop_automatic:
            db.each(lambda shard: shard.materialize("judged"))
            _screen(db, replace(options, drop_automatic=False))
            _make_events(db, options)
            db.alias("unwanted_pages", "automatic_pages")
            before = miner.search(db, options)
            self.facts |= {
                "itemsets_before": before.itemsets.found,
                "rules_before": before.rules.found,
            }
        _screen(db, options)
        if source.timed and options.spark is None:
            self.store.stage("page_views", "page_views/page_views", "page_views")
        _count_lines(db, source)
        if "page_views" in self.store.staged:
            db.drop("cells", "input_rows", "visits", "unasked", "judged", "screened")
        _make_events(db, options)
        if "baskets" in self.store.staged:  # the same rows, by a query that is quicker to plan
            db.alias("minedb_baskets", "cells")
            db.define("store/events", timed=False)
        if source.visitors_by:
            self.facts["sessions"] = sum(
                db.each(lambda shard: shard.value("sessions/session_count"))
            )
        self._plan_storage(source)

    def _plan_storage(self, source: Source) -> None:
        """Events are stored once: as baskets, as page views or, where they differ, themselves."""
        db, options = self.db, self.options
        self.stored = {name: name for name in catalog.PREPARED_TABLES}
        applies = {
            "marks": source.kind == "log",
            "page_views": source.timed,
            "baskets": not source.timed,
            "shard_lines": "shard_lines" in db.names,
        }
        self._blank(*(table for table, has_rows in applies.items() if not has_rows))
        if self.store.staged:
            self.stored = {t: name for t, name in self.stored.items() if t not in self.store.staged}
        elif source.timed:  # on Spark; named on each shard, so that the rows get files that last
            db.each(lambda shard: shard.define("page_views/page_views"))
        else:
            db.each(lambda shard: shard.define("transactions/stored_baskets", "baskets_to_store"))
            self.stored["baskets"] = "baskets_to_store"
        if not (options.split or options.keywords):
            self.views["events"] = render("store/events", timed=source.timed)

    def _blank(self, *tables: str) -> None:
        self.views |= {table: render("store/blank", table=table) for table in tables}

    def _mine(self, source: Source, meanwhile: Callable[[], None]) -> None:
        db, options = self.db, self.options
        db.alias("unwanted_pages", "automatic_pages")
        if options.drop_automatic:  # what remains of those pages is what people asked for
            db.define("store/blank", "unwanted_pages", table="automatic_pages")
        mined = miner.search(db, options, meanwhile)
        highest = miner.highest_count(db, mined)
        miner.describe(db, mined, options, source.timed)
        db.move("described_itemsets", "all_itemsets")
        db.move("described_rules", "all_rules")
        truncations = mined.truncations
        self.stored |= {
            "itemsets": "all_itemsets",
            "rules": "all_rules",
            "directness": "directness",
        }
        if "directness" not in db.names:
            self._blank("directness")
        cluster_tables = ["clusters", "cluster_members", "cluster_scores"]
        if options.clusters and mined.transactions:
            truncations += k_apriori(db, options, source.timed, source.column_order)
            self.stored |= {name: name for name in cluster_tables}
        else:
            self._blank(*cluster_tables)
        self.facts |= {
            "transactions": mined.transactions,
            "min_support": float(mined.min_support),
            "min_count": mined.min_count,
            "itemsets": mined.itemsets.found,
            "rules": mined.rules.found,
            "highest_support": highest / mined.transactions if mined.transactions else None,
            "truncated": bool(truncations),
            "truncations": truncations,
        }

    def _publish(self, source: Source, draft: Draft) -> None:
        db, options = self.db, self.options
        views: dict[str, Sql] = {}
        tables: dict[str, Sql] = {}
        for table, name in self.stored.items():
            if table not in self.views:
                lasting = db.lasting_query(name)
                (views if lasting else tables)[table] = lasting or db.names[name].query
        views |= self.views
        facts = self.facts | {
            "seconds": time.perf_counter() - self.clock,
            "version": version("minedb"),
            "inputs": source.inputs,
            "options": json.dumps(options.as_typed()),
            "source": source.kind,
            "timed": source.timed,
            "visitors_by": source.visitors_by,
            "min_confidence": float(options.min_confidence),
            "t1": options.window[0],
            "t2": options.window[1],
            "detector": options.detector,
            "cutoff": float(options.cutoff),
            "notes": source.notes,
            "timings": json.dumps(
                {stage: round(seconds, 4) for stage, seconds in db.seconds.items()}
            ),
        }
        publish(draft, tables, views, facts)


def _screen(db: Executor, options: Options) -> None:
    db.define(
        "page_views/screened",
        exclude=options.exclude,
        drop_automatic=options.drop_automatic,
        min_pages=options.min_pages,
    )
    if options.min_pages > 1:
        db.each(lambda shard: shard.materialize("screened"))
    db.define("page_views/page_views")


def _make_events(db: Executor, options: Options) -> None:
    if options.keywords:
        db.each(lambda shard: shard.make("transactions/keywords", exclude=options.exclude))
    db.define("transactions/events", keywords=options.keywords, split=options.split)
    if options.split or options.keywords:
        db.each(lambda shard: shard.materialize("events"))


def _count_lines(db: Executor, source: Source) -> None:
    def count(shard: Executor) -> None:
        if source.loaded:
            shard.make("page_views/marks")
            shard.drop("hits", "bots")
        step = "page_views/mark_counts" if source.loaded else "transactions/row_counts"
        shard.make(step, "partial_line_counts")

    db.each(count)
    loaded = source.loaded
    db.define(
        "page_views/line_counts",
        lines=loaded and loaded.lines,
        distinct_lines=loaded and loaded.distinct_lines,
    )
