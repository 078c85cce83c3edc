"""Reads event tables and 0/1 matrices from CSV, TSV, JSON lines and Parquet files."""

import glob
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from minedb.errors import InputError, MinedbError
from minedb.executor import Executor
from minedb.inputs import headers
from minedb.inputs.files import InputFile, unreadable
from minedb.inputs.headers import Header
from minedb.inputs.tables import describe, pick_columns, wanted_columns
from minedb.options import Options
from minedb.templates import identifier

HeaderFinder = Callable[[Sequence[str]], Header]


def read_event_file(db: Executor, file: InputFile, number: int, options: Options) -> None:
    """Append a file's owner, item and time columns to `cells`."""
    names = wanted_columns(options).values()

    def best_header(lines: Sequence[str]) -> Header:
        """The first row with the most of the named columns, or else with the most columns."""
        return max(
            headers.candidates(lines) or [Header(1, ",", (lines[0].strip(),))],
            key=lambda header: (
                named := sum(bool(headers.matching(name, header.columns)) for name in names),
                not named and header.separator != " " and len(header.columns),
            ),
        )

    with as_source(db, file, options, best_header) as columns:
        pick_columns(db, columns, str(file), options)
        if not file.is_parquet:
            db.define("transactions/trimmed", "picked")
        db.make("transactions/snapshot", numbered=bool(options.time), file=number)
    db.append("snapshot", "cells")


@contextmanager
def as_source(
    db: Executor, file: InputFile, options: Options, find_header: HeaderFinder
) -> Iterator[Sequence[str]]:
    """Define `source` as a file's rows, as text unless it is Parquet. Gives the column names."""
    with tempfile.TemporaryDirectory() as folder:
        try:
            if file.is_parquet:
                db.define("transactions/read_parquet", "source", path=glob.escape(file.path))
                yield list(describe(db, "source"))
            else:
                yield _define_text(db, file, Path(folder, "table"), options, find_header)
        except MinedbError as error:
            if error.__cause__ is None or "Invalid Input" not in str(error.__cause__):
                raise
            cause = " ".join(str(error.__cause__).splitlines()[:3]).replace(f"{folder}/table", "")
            advice = "; roll back your transaction" if db.in_callers_transaction else ""
            raise InputError(f"cannot read {file}: {cause[:400]}{advice}") from None


def _define_text(
    db: Executor, file: InputFile, copy: Path, options: Options, find_header: HeaderFinder
) -> Sequence[str]:
    """DuckDB reads a plain UTF-8 copy, so that all compressions and line ends behave alike."""
    with file.open(options.encoding, "strict") as text, copy.open("w", -1, "utf-8") as out:
        start = list(islice(text, headers.HEADER_WITHIN))
        if reason := unreadable(file, "".join(start)):
            raise InputError(reason)
        is_json = "".join(start).lstrip().startswith(("{", "[{", "[\n"))
        header = None if is_json else find_header(start)
        skipped = header.line if header else 0
        out.writelines(["\n"] * skipped + start[skipped:])  # keeps the line numbers in messages
        shutil.copyfileobj(text, out)
    if header is None:
        keys = [key for (key,) in db.rows("transactions/json_keys", path=copy)]
        pointers = ["/" + key.replace("~", "~0").replace("/", "~1") for key in keys]
        db.define("transactions/read_json", "source", path=copy, pointers=pointers)
        return keys
    columns = [identifier(f"cell_{place}") for place in range(len(header.columns))]
    db.define(
        "transactions/read_csv",
        "source",
        path=copy,
        separator=header.separator,
        columns=columns,
        names=header.columns,
    )
    return header.columns
