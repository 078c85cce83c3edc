"""Users' text, made safe and fitted for a terminal."""

from collections.abc import Sequence

WIDEST_COLUMN = 80


def printable(text: str) -> str:
    """Shows control characters, and with them terminal escapes, instead of obeying them."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def shorten(text: str, width: int) -> str:
    """Cuts from the middle, as both ends of a path tell something."""
    if len(text) <= width:
        return text
    head = (width - 1) // 3
    return text[:head] + "…" + text[head + 1 - width :]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(share: float | None) -> str:
    if share is None:
        return ""
    return f"{share * 100:.3g}%" if share < 1 else f"{share:,.0%}"


def table(rows: Sequence[Sequence[str]], right: Sequence[bool]) -> list[str]:
    """Lines of aligned cells. One very wide cell does not widen its column."""
    widths = [min(max(map(len, column)), WIDEST_COLUMN) for column in zip(*rows, strict=True)]
    aligns = [str.rjust if is_right else str.ljust for is_right in right]
    return [
        "  ".join(
            align(cell, width) for cell, align, width in zip(row, aligns, widths, strict=True)
        ).rstrip()
        for row in rows
    ]
