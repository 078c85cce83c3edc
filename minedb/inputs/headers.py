"""Finds the header of a delimited file, under whatever title rows and with whatever separator."""

import csv
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from minedb.errors import InputError

SEPARATORS = (",", "\t", ";", "|", " ")
HEADER_WITHIN = 100


@dataclass(frozen=True)
class Header:
    line: int  # counted from 1
    separator: str
    columns: tuple[str, ...]


def cells(line: str, separator: str) -> tuple[str, ...]:
    try:
        row = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return ()
    return tuple(cell.strip() for cell in row)


def candidates(lines: Sequence[str]) -> list[Header]:
    return [
        Header(number, separator, cells(line, separator))
        for number, line in enumerate(lines[:HEADER_WITHIN], 1)
        for separator in SEPARATORS
        if separator in line
    ]


def find_header(lines: Sequence[str], fits: Callable[[Header], object]) -> Header | None:
    return next(filter(fits, candidates(lines)), None)


def matching(name: str, columns: Sequence[str]) -> list[int]:
    """The places of the columns with this name, or else with this name in another case."""
    exact = [place for place, column in enumerate(columns) if column == name]
    wanted = name.strip().casefold()
    return exact or [p for p, column in enumerate(columns) if column.strip().casefold() == wanted]


def column_place(name: str, columns: Sequence[str], flag: str, source: str) -> int:
    places = matching(name, columns)
    if len(places) > 1:
        raise InputError(f"{flag} {name}: {source} has {len(places)} such columns; rename one")
    if not places:
        listed = ", ".join(column[:40] for column in columns[:30])
        raise InputError(f"{flag} {name}: {source} has no such column; it has {listed}")
    return places[0]
