"""Works out how SQL takes the fields out of a line.

A layout has a regular expression, which defines what a line means. As that is slow, it also says
where each field falls when an ordinary line is split on quotes and then on separators.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from minedb.logs.fields import Field
from minedb.logs.format_strings import Token

ESSENTIAL = {"time", "date", "request", "method", "target", "status", "client", "socket"}
MAY_HOLD_SPACES = {"agent", "user", "request", "target", "cookies", "referrer"}
LISTS = {"client", "forwarded"}
ANY_NUMBER = 1_000_000
WORDS = {"time_local": 2, "syslog": 5}
QUOTED = r'(?:[^"\\]|\\.)*|.*?'  # escapes first, then stray quotes
MARK = 0xE000  # field n stands in a skeleton as this private character plus n
MARKS = "[\ue000-\uf8ff]"


@dataclass(frozen=True)
class Word:
    """A word of an ordinary line, with the literal text around its field, if it has one."""

    segment: int
    place: int  # 0 stands for the whole segment
    prefix: str
    field: int | None
    suffix: str


@dataclass(frozen=True)
class Segment:
    """The text between two quotes of an ordinary line."""

    number: int
    words: int
    last_words: tuple[int, int]  # the least and the most, if the line ends here


@dataclass(frozen=True)
class Layout:
    name: str
    fields: tuple[Field, ...]  # those with a role, in the order of the groups or pointers
    pattern: str = ""
    pointers: tuple[str, ...] = ()  # for JSON
    separator: str = " "
    delimited: bool = False  # any cell may be in CSV quotes
    segments: tuple[Segment, ...] = ()  # empty if no line can be split
    words: tuple[Word, ...] = ()
    least_segments: int = 1
    header: str | None = None
    title_lines: int = 0
    time_format: str | None = None
    agent_spaces: str | None = None  # what stands for a space in the agent

    def places(self, role: str) -> list[int]:
        """Where the fields of a role are, the preferred one first."""
        found = [place for place, field in enumerate(self.fields) if field.role == role]
        return sorted(found, key=lambda place: self.fields[place].rank)


@cache
def text_layout(name: str, tokens: tuple[Token, ...], delimited: bool = False) -> Layout:
    literals = "".join(token for token in tokens if isinstance(token, str))
    separator = max(" \t|;,", key=literals.count)
    fields = tuple(token for token in tokens if isinstance(token, Field) and token.role)
    last_essential = max(
        (
            n
            for n, token in enumerate(tokens)
            if isinstance(token, Field) and token.role in ESSENTIAL
        ),
        default=0,
    )
    layout = Layout(
        name,
        fields,
        _pattern(tokens, last_essential, separator, delimited),
        separator=separator,
        delimited=delimited,
        time_format=next((field.time_format for field in fields if field.time_format), None),
    )
    return _with_words(layout, tokens, last_essential)


def delimited_layout(name: str, fields: Sequence[Field], separator: str) -> Layout:
    tokens = [token for field in fields for token in (separator, field)]
    return text_layout(name, tuple(tokens[1:]), True)


def _word_count(field: Field, separator: str) -> int:
    if field.time_format:
        return field.time_format.count(separator) + 1
    return WORDS.get(field.name, 1) if separator == " " else 1


def _pattern(tokens: Sequence[Token], last_essential: int, separator: str, delimited: bool) -> str:
    """Whatever follows the last essential field may be missing, and more may follow the end."""
    pattern, optional = "^", 0
    around = ["", *(token if isinstance(token, str) else "" for token in tokens), ""]
    for n, token in enumerate(tokens):
        if isinstance(token, Field):
            value = _value_pattern(token, around[n], around[n + 2], separator, delimited)
            pattern += f"({value})" if token.role else f"(?:{value})"
            continue
        closing = token[: len(token) - len(token.lstrip('"])'))] if n else ""
        pattern += '(?:"|$)' if closing == '"' and n > last_essential + 1 else _escape(closing)
        if n > last_essential and token != closing:
            pattern, optional = pattern + "(?:", optional + 1
        pattern += " +" if delimited and token == " " else _escape(token.removeprefix(closing))
    return f"(?s){pattern}{')?' * optional}(?:[ {_escape(separator)}].*)?$"


def _value_pattern(field: Field, before: str, after: str, separator: str, delimited: bool) -> str:
    if delimited:
        return f'"(?:[^"]|"")*"|[^{_escape(separator)}]*'
    if field.role == "status":
        return r"\d{1,3}|-1?"
    if before.endswith('"') and after.startswith('"'):
        return QUOTED
    if field.name in ("syslog", "captures"):
        return ".*?"
    if field.role in ("time", "date"):
        return "[^ ]+?" + " +[^ ]+?" * (_word_count(field, " ") - 1) if after else ".*"
    end = after[:1] or separator
    plain = f"[^{_escape(end)}]*"
    if field.role == "host" and not after:
        return "[^/ ]*"  # the path may follow at once
    if end == " " and (field.role in LISTS or field.name.startswith("upstream_")):
        return "[^ ,]*(?:, ?[^ ,]+)*"
    if end == " " and field.role in MAY_HOLD_SPACES:
        return f"{plain}|.*?" if after else ".*"
    return plain


def _escape(text: str) -> str:
    """Like re.escape, in the spelling that RE2 shares with Python."""
    return re.sub(r"([\\.^$*+?()\[\]{}|-])", r"\\\1", text)


def _with_words(layout: Layout, tokens: Sequence[Token], last_essential: int) -> Layout:
    """Split the format itself, as SQL will split the lines, to see where its fields fall."""
    separator, ignored = layout.separator, chr(MARK + len(layout.fields))
    marks = iter(range(MARK, MARK + len(layout.fields)))
    parts = []
    for token in tokens:
        if isinstance(token, Field):
            count = 1 if layout.delimited else _word_count(token, separator)
            token = separator.join([chr(next(marks)) if token.role else ignored] * count)
        parts.append(token)
    essential = "".join(parts[: last_essential + 1]).split('"')
    least_segments = len(essential) | 1  # an essential field in quotes needs its closing quote
    segments, words = [], []
    for number, text in enumerate("".join(parts).split('"'), 1):
        is_whole = number % 2 == 0 and re.fullmatch(f"({MARKS})(?: \\1)*", text)
        pieces = [text[0]] if is_whole else text.split(separator)
        if not is_whole:
            least = essential[-1].count(separator) + 1 if number == len(essential) else 1
            roles = {f.role for n, f in enumerate(layout.fields) if chr(MARK + n) in text}
            most = len(pieces) if roles & {*MAY_HOLD_SPACES, *LISTS} else ANY_NUMBER
            segments.append(Segment(number, len(pieces), (least, most)))
        for place, piece in enumerate(pieces, 0 if is_whole else 1):
            found = re.findall(MARKS, piece)
            prefix, *_, suffix = re.split(MARKS, piece) if found else (piece, "")
            if set(found) == {ignored}:
                continue
            if len(found) > 1:
                return layout
            words.append(
                Word(number, place, prefix, ord(found[0]) - MARK if found else None, suffix)
            )
    return replace(
        layout, segments=tuple(segments), words=tuple(words), least_segments=least_segments
    )
