"""Renders the templates in sql/. A value becomes a SQL literal unless it is marked as `Sql`."""

import re
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from typing import Any

import jinja2

PACKAGE = Path(__file__).parent
SQL_FOLDER = PACKAGE / "sql" if (PACKAGE / "sql").is_dir() else PACKAGE.parent / "sql"
NUMBER_TYPE = re.compile(r"U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\(.*\)")


class Sql(str):
    """Text that is SQL already."""

    def __html__(self) -> str:
        """Jinja's mark for text that needs no escaping."""
        return self


def identifier(*parts: str) -> Sql:
    return Sql(".".join('"' + part.replace('"', '""') + '"' for part in parts))


def literal(value: Any) -> Sql:
    match value:
        case jinja2.Undefined():
            return Sql(value)  # raises, naming the variable
        case _ if hasattr(value, "__html__"):
            return Sql(value)
        case None:
            return Sql("null")
        case int():
            return Sql(value)
        case float():
            return Sql(f"'{value}'::double")
        case datetime():
            return Sql(f"timestamp '{value}'")
        case timedelta():
            return Sql(value // timedelta(microseconds=1))
        case list() | tuple():
            return Sql("[" + ", ".join(map(literal, value)) + "]")
        case _:
            text = str(value).encode(errors="backslashreplace").decode()
            return Sql("'" + text.replace("'", "''").replace("\0", r"\x00") + "'")


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.FileSystemLoader(SQL_FOLDER),
        undefined=jinja2.StrictUndefined,
        finalize=literal,
        autoescape=True,  # so that the output of a Jinja macro counts as SQL
        auto_reload=False,
    )


def render(step: str, /, **arguments: Any) -> Sql:
    """The SQL of a step such as `itemsets/join`. A timedelta is written in microseconds."""
    return Sql(_environment().get_template(f"{step}.sql").render(arguments))


def sources(*folders: str) -> list[bytes]:
    """The templates of some folders, as they are written."""
    return [file.read_bytes() for name in folders for file in sorted((SQL_FOLDER / name).iterdir())]
