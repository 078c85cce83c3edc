"""The commands."""

import inspect
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

import minedb
from minedb.cli.database import connect, rewrite
from minedb.errors import MinedbError, UsageError
from minedb.options import DECLARED, flag_of
from minedb.text import counted, printable

if TYPE_CHECKING:
    from minedb.logs.load import Loaded

SCHEMA = "main"
DEFAULT_FILE, DEMO_FILE = "usage.duckdb", "demo.duckdb"
Command = Callable[..., None]


class Output(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


Db = Annotated[
    str | None, typer.Option(metavar="FILE", help=f"The database file.  [default: {DEFAULT_FILE}]")
]
OnDemo = Annotated[bool, typer.Option("--demo", help=f"Use {DEMO_FILE}.")]
OutputOption = Annotated[
    Output, typer.Option("--output", help="How to print the rows.", case_sensitive=False)
]
MemoryLimit = Annotated[
    str | None, typer.Option(metavar="SIZE", help="Such as 2GB. Work beyond it goes to disk.")
]
Threads = Annotated[int | None, typer.Option(metavar="N", min=1, help="The most threads to use.")]

app = typer.Typer(
    help="Time-aware association rules from web server logs, inside DuckDB. Try: minedb run --demo",
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def with_options(*stages: str) -> Callable[[Command], Command]:
    """Give a command the declared options of these stages, in place of its `**options`."""

    def decorate(command: Command) -> Command:
        *parameters, _ = inspect.signature(command).parameters.values()
        for name, declared in DECLARED.items():
            if declared.metadata["stage"] in stages:
                parameters.append(_parameter(name, **declared.metadata))
        command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        return command

    return decorate


def _parameter(name: str, metavar: str, about: str, default: Any, **_: Any) -> inspect.Parameter:
    kind = bool if default is False else list[str] | None if default == () else str | None
    shown = (
        f"{about}  [default: {default}]"
        if default not in (None, False, ()) or (default == 0 and metavar)
        else about
    )
    option = typer.Option(flag_of(name), metavar=metavar or None, help=shown, show_default=False)
    return inspect.Parameter(
        name,
        inspect.Parameter.KEYWORD_ONLY,
        default=False if kind is bool else None,
        annotation=Annotated[kind, option],
    )


@app.callback(invoke_without_command=True)
def _version(
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        from importlib import metadata

        print("minedb", metadata.version("minedb"))
        raise typer.Exit


@app.command()
@with_options("read", "prepare", "mine")
def run(
    inputs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[INPUT]...", help="Files, folders, patterns, or - for standard input."
        ),
    ] = None,
    db: Db = None,
    demo: Annotated[
        bool, typer.Option("--demo", help=f"Run on a simulated shop's log, in {DEMO_FILE}.")
    ] = False,
    memory_limit: MemoryLimit = None,
    threads: Threads = None,
    **options: Any,
) -> None:
    """Store what is new in the inputs, mine them and print a summary.

    With no input, all stored logs are mined.

    Example: minedb run /var/log/nginx --since 7d --drop-automatic
    """
    with connect(_file(db, demo), create=True, memory_limit=memory_limit, threads=threads) as con:
        with _progress() as progress:
            result = minedb.run(
                con, inputs or None, schema=SCHEMA, demo=demo, progress=progress, **options
            )
        summary = result.summary(min(shutil.get_terminal_size((100, 24)).columns, 160))
    if result.loaded:
        _explain(result.loaded)
    print(summary)
    if db or demo:
        _notice(
            f"The results are in {_file(db, demo)}; "
            f"give other commands {'--db' if db else '--demo'} too."
        )


@app.command()
@with_options("read")
def load(
    inputs: Annotated[
        list[str], typer.Argument(metavar="INPUT...", help="Files, folders, patterns, or -.")
    ],
    db: Db = None,
    memory_limit: MemoryLimit = None,
    threads: Threads = None,
    **options: Any,
) -> None:
    """Store what is new in access logs, without mining.

    Example: minedb load '/var/log/nginx/access.log*'
    """
    with (
        connect(_file(db), create=True, memory_limit=memory_limit, threads=threads) as con,
        _progress() as progress,
    ):
        loaded = minedb.load(con, inputs, schema=SCHEMA, progress=progress, **options)
    _explain(loaded)
    print(
        f"{counted(loaded.lines, 'line')} in {counted(loaded.files, 'file')}, "
        f"{loaded.new_lines:,} new."
    )


@app.command()
def forget(
    before: Annotated[
        str, typer.Option(metavar="TIME", help="A date or instant in UTC, or an age such as 90d.")
    ],
    db: Db = None,
) -> None:
    """Delete stored requests from before a time, and the row-level results made from them.

    Example: minedb forget --before 90d
    """
    with connect(_file(db)) as con:
        forgotten = minedb.forget(con, before, schema=SCHEMA)
        rewrite(con)
    print(f"Forgot {counted(forgotten, 'request')}.")


@app.command()
def sql(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="SQL in DuckDB's dialect.")],
    db: Db = None,
    demo: OnDemo = False,
    output: OutputOption = Output.TABLE,
) -> None:
    """Run SQL on the database.

    Example: minedb sql "from rules order by lift desc limit 10" --output csv
    """
    from minedb.cli.output import only_reads, print_rows
    from minedb.interrupts import Interruptible

    with connect(_file(db, demo), read_only=only_reads(query)) as con:
        Interruptible(con)(lambda: print_rows(con.sql(query), output))


@app.command()
def recommend(
    pages: Annotated[
        list[str], typer.Argument(metavar="PAGE...", help="The pages seen, the latest last.")
    ],
    k: Annotated[int, typer.Option("-k", "--k", metavar="N", min=1, help="How many to offer.")] = 5,
    db: Db = None,
    demo: OnDemo = False,
    output: OutputOption = Output.TABLE,
) -> None:
    """Rank the likely next pages.

    Example: minedb recommend /red/index.htm /red/barolo.htm -k 3
    """
    from minedb.cli.output import print_rows

    with connect(_file(db, demo), read_only=True) as con:
        print_rows(minedb.open(con, schema=SCHEMA).recommend(pages, k), output)


@app.command()
def report(
    file: Annotated[
        str, typer.Argument(metavar="[FILE.html]", help="Where to write it.")
    ] = "report.html",
    db: Db = None,
    demo: OnDemo = False,
) -> None:
    """Write the report: one HTML file that works offline.

    Example: minedb report shop.html
    """
    with connect(_file(db, demo), read_only=True) as con:
        minedb.open(con, schema=SCHEMA).report(file)
    print(f"Wrote {printable(file)}.")


def main() -> None:
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="minedb")
    except MinedbError as error:
        _notice(f"minedb: {error}")
        sys.exit(2 if isinstance(error, UsageError) else 1)
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # it may be the cause
        _notice(f"minedb: {error}")
        sys.exit(1)


def _file(db: str | None, demo: bool = False) -> str:
    return db or (DEMO_FILE if demo else DEFAULT_FILE)


def _notice(message: str) -> None:
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)


def _explain(loaded: "Loaded") -> None:
    for reason in loaded.skipped:
        _notice(f"Skipped: {reason.partition('; ')[0]}.")
    if loaded.reread_lines:
        lines = counted(loaded.reread_lines, "stored line")
        _notice(f"Parsed {lines} again, as the options for reading them have changed.")


@contextmanager
def _progress() -> Iterator[Callable[[str], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("starting") as status:
        yield lambda doing: status.update(Text(printable(doing)))
