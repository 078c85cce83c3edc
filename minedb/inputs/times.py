"""Decides how times are spelled. The spellings themselves are in sql/shared/instant.sql."""

from minedb.errors import InputError, UsageError
from minedb.executor import Executor
from minedb.options import Options

NAMED_FORMATS = ("dmy", "mdy", "s", "ms", "us", "ns")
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
    day_first, month_first, example, largest, compact = db.rows("transactions/time_spelling")[0]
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
    if compact:
        raise InputError(
            f"{place}: the time {largest:.0f} may be a date or a number of seconds; "
            "pass --time-format %Y%m%d or --time-format s"
        )
    return "dmy" if day_first else "mdy" if month_first else None
