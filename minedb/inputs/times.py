"""Decides how times are spelled. The spellings themselves are in sql/shared/instant.sql."""

from minedb.errors import InputError, UsageError
from minedb.executor import Executor
from minedb.options import Options

NAMED_FORMATS = ("dmy", "mdy", "s", "ms", "us", "ns", "excel")
EXCEL_DAYS = range(32_874, 54_789)  # the years 1990 to 2049, as spreadsheets number their days
LATEST_SECOND = 10**11


def check_time_format(options: Options) -> None:
    given = options.time_format
    if given and given not in NAMED_FORMATS and "%" not in given:
        choices = ", ".join(NAMED_FORMATS)
        raise UsageError(f"--time-format {given} must be one of {choices}, or a strptime pattern")


def settle_time_format(db: Executor, place: str, options: Options, *, epochs: bool) -> str | None:
    """The format that `time_clues` points to, refusing to guess where two readings fit.

    With `epochs`, a number is known to be a recent instant, so its size gives its unit.
    """
    if options.time_format:
        return options.time_format
    clues = db.rows("transactions/time_spelling")[0]
    day_first, month_first, example, smallest, largest, compact = clues
    if example and day_first == month_first:
        raise InputError(
            f"{place}: the date {example!r} may have its day or its month first; "
            "pass --time-format dmy or --time-format mdy"
        )
    if not epochs and largest and largest > LATEST_SECOND:
        raise InputError(
            f"{place}: the time {largest:.0f} is too large for seconds, and its unit is unclear; "
            "pass --time-format ms, us or ns"
        )
    if largest and int(smallest) in EXCEL_DAYS and int(largest) in EXCEL_DAYS:
        raise InputError(
            f"{place}: the time {largest:g} may be a spreadsheet's date or a number of seconds; "
            "pass --time-format excel or --time-format s"
        )
    if compact:
        raise InputError(
            f"{place}: the time {largest:.0f} may be a date or a number of seconds; "
            "pass --time-format %Y%m%d or --time-format s"
        )
    return "dmy" if day_first else "mdy" if month_first else None
