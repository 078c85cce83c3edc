"""Readers of option values. Each takes what was typed, or the natural Python value."""

import math
import re
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from typing import Any

SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
DURATION = re.compile(r"(\d+(?:\.\d+)?)\s*(s|sec|m|min|h|d|w)?", re.IGNORECASE)
FINEST_SHARE = 10**24  # keeps a count times a denominator inside 128 bits
LONGEST_SECONDS = 10**11  # keeps microseconds inside 64 bits


def text(value: Any) -> str:
    if not str(value):
        raise ValueError("is empty")
    return str(value)


def texts(value: Any) -> tuple[str, ...]:
    several = isinstance(value, Iterable) and not isinstance(value, str)
    return tuple(map(text, value if several else [value]))


def names(value: Any) -> tuple[str, ...]:
    """Several names, repeated or separated by commas."""
    return tuple(name.strip() for part in texts(value) for name in part.split(",") if name.strip())


def flag(value: Any) -> bool:
    if value not in (True, False):
        raise ValueError("must be True or False")
    return bool(value)


def choice(*allowed: str) -> Callable[[Any], str]:
    def read(value: Any) -> str:
        if str(value).lower() not in allowed:
            raise ValueError(f"must be one of {', '.join(allowed)}")
        return str(value).lower()

    return read


def whole(least: int) -> Callable[[Any], int]:
    def read(value: Any) -> int:
        if not re.fullmatch(r"[0-9]{1,18}", str(value)) or int(value) < least:
            raise ValueError(f"must be a whole number, {least} or more")
        return int(value)

    return read


def or_auto(read: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda value: "auto" if str(value).lower() == "auto" else read(value)


def odd(value: Any) -> int:
    if whole(1)(value) % 2 == 0 or int(value) > 99:
        raise ValueError("must be an odd number up to 99, such as 3")
    return int(value)


def decimal(value: Any) -> Fraction:
    """The number exactly as typed: the float 0.07 means 7/100, and so does `7%`."""
    typed = str(value).strip()
    try:
        return Fraction(typed[:-1]) / 100 if typed.endswith("%") else Fraction(typed)
    except (ValueError, ZeroDivisionError):
        raise ValueError("must be a number, such as 0.05 or 5%") from None


def share(value: Any) -> Fraction:
    number = decimal(value)
    if 1 < number <= 100:
        raise ValueError(f"must be from 0 to 1; for {value}%, write {float(number / 100):g}")
    if not 0 <= number <= 1:
        raise ValueError("must be from 0 to 1")
    if number.denominator > FINEST_SHARE:
        raise ValueError("has more than 24 decimal places")
    return number


def support(value: Any) -> Fraction:
    number = decimal(value)
    if number <= 0:
        raise ValueError("must be above 0; for every itemset that occurs, use --min-count 1")
    try:
        return share(value)
    except ValueError as error:
        raise ValueError(f"{error}; for a number of transactions, use --min-count") from None


def duration(value: Any) -> timedelta:
    if isinstance(value, timedelta):
        seconds = value.total_seconds()
    elif match := DURATION.fullmatch(str(value).strip()):
        seconds = float(match[1]) * SECONDS[(match[2] or "s")[0].lower()]
    else:
        seconds = 0
    if not 1e-6 <= seconds <= LONGEST_SECONDS:
        raise ValueError("must be a length of time above zero, such as 90s, 30m, 2h or 7d")
    return timedelta(seconds=seconds)


def instant(value: Any) -> datetime:
    """A date, an instant or an age, as a time in UTC."""
    typed = str(value).strip()
    if isinstance(value, timedelta) or (DURATION.fullmatch(typed) and typed[-1].isalpha()):
        return datetime.now(UTC).replace(tzinfo=None) - duration(value)
    try:
        moment = datetime.fromisoformat(typed)
    except ValueError:
        raise ValueError("must look like 2024-05-31, 2024-05-31T18:00 or 7d") from None
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def window(value: Any) -> tuple[float, float]:
    try:
        t1, t2 = map(float, value.split(",") if isinstance(value, str) else value)
    except (TypeError, ValueError):
        t1 = t2 = math.nan
    if not all(math.isinf(bound) or abs(bound) <= LONGEST_SECONDS for bound in (t1, t2)):
        raise ValueError("must be two numbers of seconds, such as -25,25 or 0,inf")
    if t1 > t2:
        raise ValueError(f"has t1 above t2; write the smaller first: {t2:g},{t1:g}")
    return t1, t2


def as_typed(value: Any) -> Any:
    match value:
        case int() | str():
            return value
        case tuple():
            return [as_typed(part) for part in value]
        case Fraction():
            return float(value)
        case timedelta():
            return f"{value.total_seconds():g}s"
        case _:
            return str(value)


def size(value: Any) -> int:
    """A number of bytes, such as 2GB or 512MiB."""
    match = re.fullmatch(r"(\d+(?:\.\d+)?)\s*([kmgt])(i?)b?", str(value).strip().lower())
    if not match:
        raise ValueError("must be a size such as 2GB or 500MB")
    return int(float(match[1]) * (1024 if match[3] else 1000) ** " kmgt".index(match[2]))


class SparkTarget:
    """A master URL or a session. Options travel to workers, where a session must not follow."""

    def __init__(self, target: Any) -> None:
        self.target = target

    def __reduce__(self) -> tuple[Any, ...]:
        return SparkTarget, (str(self),)

    def __str__(self) -> str:
        context = getattr(self.target, "sparkContext", None)
        return str(context.master if context else self.target)
