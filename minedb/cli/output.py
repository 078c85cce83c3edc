"""Prints rows as a table, CSV or JSON, without holding them all."""

import csv
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

import duckdb

from minedb.templates import render
from minedb.text import aligned, printable

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
NUMBER_TYPES = ("INT", "FLOAT", "DOUBLE", "DECIMAL")
BATCH_ROWS = 2048


def only_reads(query: str) -> bool:
    """Whether a query can do without the write lock."""
    try:
        statements = duckdb.extract_statements(query)
    except duckdb.Error:
        return True  # running it will say what is wrong
    return all(statement.type == duckdb.StatementType.SELECT for statement in statements)


def print_rows(relation: duckdb.DuckDBPyRelation | None, output: str) -> None:
    if relation is None:
        return
    names, types = relation.columns, [str(kind) for kind in relation.types]
    numeric = [
        kind.lstrip("U").startswith(
            ("TINYINT", "SMALLINT", "BIGINT", "HUGEINT", "INTEGER", "FLOAT", "DOUBLE", "DECIMAL")
        )
        and "[" not in kind
        for kind in types
    ]
    rows = _rows(
        relation.query(
            "result", render("executor/as_text", width=len(names), json=output == "json")
        )
    )
    if output == "json":
        _print_json(names, rows)
    elif output == "csv":
        _print_csv(names, rows, numeric)
    else:
        _print_table(names, rows, numeric, [kind in ("FLOAT", "DOUBLE") for kind in types])


def _rows(relation: duckdb.DuckDBPyRelation) -> Iterator[Sequence[Any]]:
    if hasattr(relation, "fetchmany"):  # before DuckDB 2
        return chain.from_iterable(iter(lambda: relation.fetchmany(BATCH_ROWS), []))
    return iter(relation.fetchall())


def _print_json(names: list[str], rows: Iterable[Sequence[Any]]) -> None:
    """JSON has no infinity, so that is written as a string."""
    print("[", end="")
    for number, row in enumerate(rows):
        cells = [cell and json.loads(cell, parse_constant=str) for cell in row]
        print(
            "," * bool(number), json.dumps(dict(zip(names, cells, strict=True))), sep="\n", end=""
        )
    print("\n]")


def _print_csv(names: list[str], rows: Iterable[Sequence[Any]], numeric: list[bool]) -> None:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    on_terminal = sys.stdout.isatty()

    def as_text(cell: str | None) -> str | None:
        if cell and cell.lstrip(" ").startswith(FORMULA_STARTS):
            cell = "'" + cell
        return printable(cell) if cell and on_terminal else cell

    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(map(as_text, names))
    for row in rows:
        writer.writerow(
            c if is_number else as_text(c) for c, is_number in zip(row, numeric, strict=True)
        )


def _print_table(
    names: list[str], rows: Iterable[Sequence[Any]], numeric: list[bool], fractional: list[bool]
) -> None:
    """The first rows set the widths."""

    def shown(cell: str | None, is_fraction: bool) -> str:
        if cell is None:
            return "NULL"
        return f"{float(cell):.6g}" if is_fraction and abs(float(cell)) < 1e5 else printable(cell)

    cells = (list(map(shown, row, fractional)) for row in rows)
    first = [list(map(printable, names)), *islice(cells, BATCH_ROWS)]
    widths = [min(max(map(len, column)), 80) for column in zip(*first, strict=True)]
    first.insert(1, ["-" * width for width in widths])
    for line in aligned(chain(first, cells), widths, numeric):
        print(line)
