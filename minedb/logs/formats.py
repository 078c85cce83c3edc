"""The built-in log formats, and the choice among them for a file."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from minedb.errors import UsageError
from minedb.inputs.headers import find_header
from minedb.logs.fields import Field, field, missing, with_client
from minedb.logs.format_strings import is_format_string, tokenize
from minedb.logs.layouts import Layout, delimited_layout, text_layout

REQUEST = '"$request" $status $body_bytes_sent "$http_referer" "$http_user_agent"'
TAIL = f'$remote_user [$time_local] {REQUEST} "$http_x_forwarded_for"'
BALANCER = (
    "$time $name $client:$port $target $_ $upstream_response_time $_ $status $_ $_ $bytes_sent "
    '"$request" "$http_user_agent"'
)
HAPROXY = (
    "$client:$port [$accept_date] $frontend $backend $timers $status $bytes_sent $_ $_ $state "
    '$connections $captures "$request"'
)
# Where several fit a file equally well, the earlier wins.
TEXT_FORMATS = {
    "ovh": f"$remote_addr $host {TAIL}",
    "combined": f"$remote_addr $ident {TAIL}",
    "vhost": f"$host $remote_addr $ident {TAIL}",
    "forwarded": f"$http_x_forwarded_for $remote_addr $ident {TAIL}",
    "proxied": f"$remote_addr ($http_x_forwarded_for) $ident {TAIL}",
    "gandi": f"$host $remote_addr $ident $remote_user [$time_local] ($request_time s) {REQUEST}",
    "alb": f"$type {BALANCER}",
    "elb": BALANCER,
    "s3": '$owner $host [$time_local] $remote_addr $remote_user $id $operation $key "$request" '
    '$status $error $bytes_sent $_ $request_time_ms $_ "$http_referer" "$http_user_agent"',
    "haproxy": f"$syslog {HAPROXY}",
    "haproxy-raw": HAPROXY,
}
# JSON formats whose keys come and go. The first key tells the format; others are read by name.
JSON_FORMATS = {
    "caddy": {
        "/request/uri": "request_uri",
        "/ts": "ts",
        "/request/client_ip": "client_ip",
        "/request/remote_ip": "remote_ip",
        "/request/remote_addr": "remote_address",
        "/request/method": "method",
        "/request/host": "host",
        "/request/headers/User-Agent/0": "user_agent",
        "/request/headers/Referer/0": "referer",
        "/request/headers/Cookie/0": "cookie",
        "/request/headers/Cf-Connecting-Ip/0": "cf_connecting_ip",
        "/request/headers/X-Forwarded-For/0": "x_forwarded_for",
        "/user_id": "user_id",
        "/status": "status",
        "/size": "size",
        "/duration": "request_time",
    },
    "traefik": {
        "/RequestPath": "request_uri",
        "/StartUTC": "timestamp",
        "/time": "time",
        "/ClientHost": "client_ip",
        "/ClientUsername": "username",
        "/RequestMethod": "method",
        "/RequestHost": "host",
        "/request_User-Agent": "user_agent",
        "/request_Referer": "referer",
        "/request_Cookie": "cookie",
        "/request_Cf-Connecting-Ip": "cf_connecting_ip",
        "/request_X-Forwarded-For": "x_forwarded_for",
        "/DownstreamStatus": "status",
        "/DownstreamContentSize": "size",
        "/Duration": "request_time_ns",
    },
}
ALIASES = {
    "common": "combined",
    "nginx": "combined",
    "vhost_combined": "vhost",
    "iis": "w3c",
    "cloudfront": "w3c",
    "tsv": "csv",
    "parquet": "json",
}
NAMES = sorted([*TEXT_FORMATS, *JSON_FORMATS, *ALIASES, "w3c", "json", "csv"])
W3C_FIELDS = "#Fields:"
# What a value looks like when the format is the right one.
PLAUSIBLE = {
    "host": re.compile(r"(?=.*[a-zA-Z_])[\w.-]+(:\d+)?|[\d.]+:\d+"),
    "time": re.compile(r".*\d\d:\d\d.*"),
    "user": re.compile(r"\S*"),
    "client": re.compile(r"[^ (]+(, ?\S+)*"),
}
LONGEST_SAMPLE = 4000


def check_format(given: str | None) -> None:
    if given is None or given.lower() in NAMES:
        return
    if not is_format_string(given):
        raise UsageError(
            f"--format {given} is unknown; use baskets, matrix, {', '.join(NAMES)}, "
            "or paste a LogFormat or log_format string"
        )
    if lacks := missing(list(_declared("custom", given).fields)):
        raise UsageError(f"--format has no field for the {' or '.join(lacks)}; paste all of it")


def choose_layout(lines: Sequence[str], given: str | None) -> Layout | None:
    """The layout that fits a file's first lines best, if any does."""
    name = ALIASES.get(given.lower(), given.lower()) if given else None
    sample = [line[:LONGEST_SAMPLE] for line in _sample(lines) if line.strip()]
    if given and name not in NAMES:
        pasted = _declared("custom", given)
        return pasted if any(re.match(pasted.pattern, line) for line in sample) else None
    headings = [n for n, line in enumerate(lines[:1000]) if line.startswith(W3C_FIELDS)]
    if headings and name in (None, "w3c"):
        return w3c_layout(lines[headings[0] : headings[0] + 20])
    if name in (None, "json", *JSON_FORMATS) and (layout := _json_layout(_sample(lines))):
        return layout
    layouts = [_declared(n, text) for n, text in TEXT_FORMATS.items() if name in (None, n)]
    if layout := _best_fit(layouts, sample):
        return layout
    return _export_layout(lines) if name in (None, "csv") else None


def w3c_layout(lines: Sequence[str]) -> Layout | None:
    """The layout of the rows under a `#Fields` line, which is the first of these lines."""
    # W3C's time-local is a time of day, unlike nginx's time_local.
    headings = lines[0].removeprefix(W3C_FIELDS).replace("time-local", "time").split()
    fields = [field(heading) for heading in headings]
    if missing(fields):
        return None
    is_cloudfront = "x-edge-location" in headings
    separator = "\t" if is_cloudfront or any("\t" in line for line in lines[1:]) else " "
    layout = delimited_layout("w3c", fields, separator)
    return replace(layout, agent_spaces="%20" if is_cloudfront else "+")


def sample_times(layout: Layout, lines: Sequence[str]) -> list[str]:
    """The dates, as written, of some of an export's lines."""
    place = (layout.places("date") or layout.places("time"))[0]
    if layout.pointers:
        return [str(r[p]) for r in _records(lines) if (p := layout.pointers[place]) in r]
    matches = map(re.compile(layout.pattern).match, _sample(lines, 2000))
    return [match[place + 1].strip('"') for match in matches if match]


@cache
def _declared(name: str, text: str) -> Layout:
    return text_layout(name, tuple(tokenize(text)))


def _sample(lines: Sequence[str], size: int = 30) -> list[str]:
    return [*lines[:size], *lines[size :: len(lines) // size + 1]]


def _best_fit(layouts: list[Layout], sample: list[str]) -> Layout | None:
    """The layout under which the most lines match and are plausible."""
    best, best_score = None, 0
    for layout in layouts:
        checks = [
            (n, PLAUSIBLE[f.role]) for n, f in enumerate(layout.fields, 1) if f.role in PLAUSIBLE
        ]
        matches = filter(None, map(re.compile(layout.pattern).match, sample))
        score = sum(
            all(check.fullmatch(match[n] or "") for n, check in checks) for match in matches
        )
        if score > best_score:
            best, best_score = layout, score
        if score == len(sample):
            break
    return best


def _export_layout(lines: Sequence[str]) -> Layout | None:
    def fields(columns: Sequence[str]) -> list[Field]:
        return with_client([field(column) for column in columns])

    header = find_header(lines, lambda header: not missing(fields(header.columns)))
    if header is None:
        return None
    layout = delimited_layout("csv", fields(header.columns), header.separator)
    return replace(layout, header=lines[header.line - 1], title_lines=header.line)


def _json_layout(sample: list[str]) -> Layout | None:
    present = {pointer for record in _records(sample) for pointer in record}
    for name, headings in JSON_FORMATS.items():
        if next(iter(headings)) in present:
            return Layout(name, tuple(map(field, headings.values())), pointers=tuple(headings))
    pointers = sorted(present, key=lambda pointer: (pointer.count("/"), pointer))
    fields = with_client([_json_field(pointer) for pointer in pointers])
    known = {pointer: each for pointer, each in zip(pointers, fields, strict=True) if each.role}
    return None if missing(fields) else Layout("json", (*known.values(),), pointers=(*known,))


def _json_field(pointer: str) -> Field:
    """A key is known by its whole path (`/client/ip`), or else by its last name."""
    whole = field(pointer)
    return whole if whole.role else field(pointer.rpartition("/")[2])


def _records(lines: Sequence[str]) -> Iterator[dict[str, Any]]:
    for line in _sample(lines):
        if line.lstrip().startswith("{"):
            try:
                yield dict(_leaves(json.loads(line.replace("\\x", "x"), strict=False), ""))
            except (ValueError, RecursionError):
                continue


def _leaves(record: dict[str, Any], parent: str) -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        pointer = f"{parent}/{key.replace('~', '~0').replace('/', '~1')}"
        yield from _leaves(value, pointer) if isinstance(value, dict) else [(pointer, value)]
