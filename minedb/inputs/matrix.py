"""Reads a 0/1 matrix: a row for each transaction and a column for each item."""

from collections.abc import Sequence

from minedb.errors import InputError
from minedb.executor import Executor
from minedb.inputs import headers
from minedb.inputs.files import InputFile
from minedb.inputs.headers import Header
from minedb.inputs.table_files import as_source
from minedb.options import Options

YES = ("1", "1.0", "1,0", "1.00", "true", "t", "yes", "y", "x")
NO = ("0", "0.0", "0,0", "0.00", "false", "f", "no", "n", "")


def read_matrix(db: Executor, file: InputFile, number: int, options: Options) -> list[str]:
    """Append a matrix's ones to `cells`. Returns its items in the file's own order."""

    def widest_header(lines: Sequence[str]) -> Header:
        """The first row as wide as any. One cell may be empty, above a column of ids."""
        rows = headers.candidates(lines) or [Header(1, ",", (lines[0].strip(),))]
        rows = [row for row in rows if row.separator != " "] or rows
        width = max(sum(map(bool, row.columns)) for row in rows)
        header = next(
            row for row in rows if sum(map(bool, row.columns)) >= max(width - 1, min(width, 2))
        )
        if all(cell in ("0", "1") for cell in header.columns):
            raise InputError(f"{file} has no header; put the items' names in its first row")
        return header

    with as_source(db, file, options, widest_header) as columns:
        db.make("transactions/matrix_rows", width=len(columns))
    id_place = 0
    if options.transaction:
        id_place = (
            headers.column_place(options.transaction, columns, "--transaction", str(file)) + 1
        )
    for place, value in db.rows("transactions/matrix_faults", allowed=YES + NO):
        if place == 1 and not id_place and db.value("transactions/matrix_has_ids"):
            id_place = 1
        elif place != id_place:
            raise InputError(
                f"{file}, column {columns[place - 1]}: {value[:40]!r} is neither 0 nor 1; "
                "if the column holds ids, name it with --transaction"
            )
    items = ["" if place == id_place else name for place, name in enumerate(columns, 1)]
    db.make("transactions/matrix", items=items, id_place=id_place, yes=YES, file=number)
    db.append("matrix", "cells")
    db.drop("matrix_rows")
    return [item for item in items if item]
