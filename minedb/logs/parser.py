"""Hands lines to DuckDB in large batches, one for each layout, to be parsed and stored."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

import numpy as np

from minedb.executor import Executor
from minedb.inputs.files import LONGEST_LINE
from minedb.logs.layouts import Layout
from minedb.options import Options
from minedb.templates import Sql

# DuckDB scans NumPy arrays in parts of 102,400 rows, a thread to a part.
BATCH_LINES = 4 * 102_400
BATCH_CHARACTERS = 150_000_000


@dataclass
class Batch:
    texts: list[Sequence[str]] = field(default_factory=list)
    pieces: list[int] = field(default_factory=list)
    first_lines: list[int] = field(default_factory=list)


class Parser:
    """DuckDB parses one batch while Python reads the next."""

    def __init__(self, db: Executor, table: Sql, options: Options, key: str | None) -> None:
        self.db, self.table, self.options, self.key = db, table, options, key
        self.batches: dict[Layout, Batch] = {}
        self.lines = self.characters = 0
        self.under_way = ExitStack()

    def add(self, layout: Layout, piece: int, first_line: int, texts: Sequence[str]) -> None:
        while texts:
            room = BATCH_LINES - self.lines
            taken, texts = texts[:room], texts[room:]
            batch = self.batches.setdefault(layout, Batch())
            batch.texts.append(taken)
            batch.pieces.append(piece)
            batch.first_lines.append(first_line)
            first_line += len(taken)
            self.lines += len(taken)
            self.characters += sum(map(len, taken))
            if self.lines >= BATCH_LINES or self.characters >= BATCH_CHARACTERS:
                self._hand_over()

    def flush(self) -> None:
        """Store all lines that were added."""
        self._hand_over()
        self.wait()

    def wait(self) -> None:
        self.under_way.close()

    def _hand_over(self) -> None:
        for layout, batch in self.batches.items():
            sizes = [len(texts) for texts in batch.texts]
            numbers = [
                np.arange(n) + first for first, n in zip(batch.first_lines, sizes, strict=True)
            ]
            columns = {
                "piece": np.repeat(batch.pieces, sizes),
                "line": np.concatenate(numbers),
                "text": np.fromiter(chain.from_iterable(batch.texts), object, sum(sizes)),
            }
            self.wait()
            self.under_way.callback(_empty, columns)
            self.under_way.enter_context(self.db.reading("batch", columns))
            self._store(layout)
        self.batches, self.lines, self.characters = {}, 0, 0

    def _store(self, layout: Layout) -> None:
        split = "requests/split_json" if layout.pointers else "requests/split_text"
        self.db.define(split, "fields", layout=layout)
        self.db.define("requests/roles", layout=layout)
        self.db.define(
            "requests/parse",
            "parsed",
            layout=layout,
            zone=self.options.timezone,
            time_format=layout.time_format or self.options.time_format,
            longest_line=LONGEST_LINE,
        )
        insert = self.db.inserting(self.table, "requests/stored_form", key=self.key)
        self.under_way.enter_context(insert)


def _empty(columns: dict[str, Any]) -> None:
    """A transaction holds on to whatever was registered in it, so free the arrays in place."""
    for column in columns.values():
        column.fill(0)
        column.resize(0, refcheck=False)
