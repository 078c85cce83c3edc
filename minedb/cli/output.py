"""Prints rows as a table, CSV or JSON."""

import csv
import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import duckdb

from minedb.templates import NUMBER_TYPE, render
from minedb.text import printable, table

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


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
    numeric = [bool(NUMBER_TYPE.fullmatch(kind)) for kind in types]
    cells = [
        render("shared/as_text", place=n + 1, json=output == "json") for n in range(len(names))
    ]
    rows = relation.project(*map(duckdb.SQLExpression, cells)).fetchall()
    if output == "json":
        _print_json(names, rows)
    elif output == "csv":
        _print_csv(names, rows, numeric)
    else:
        _print_table(names, rows, numeric, [kind in ("FLOAT", "DOUBLE") for kind in types])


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
    def shown(cell: str | None, is_fraction: bool) -> str:
        if cell is None:
            return "NULL"
        return f"{float(cell):.6g}" if is_fraction and abs(float(cell)) < 1e5 else printable(cell)

    header, *body = table(
        [[*map(printable, names)], *([*map(shown, row, fractional)] for row in rows)], numeric
    )
    print(header, "-" * len(header), *body, sep="\n")
