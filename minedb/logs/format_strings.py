"""Reads an Apache `LogFormat` or nginx `log_format` string as literal text and fields."""

import re

from minedb.logs.fields import Field, field

Token = str | Field
NGINX_VARIABLE = re.compile(r"\$(?:\{(\w+)\}|(\w+))")
APACHE_DIRECTIVE = re.compile(
    r"%(?:!?\d{3}(?:,\d{3})*)?[<>]?(?:\{([^}]*)\})?[<>]?(\^\w\w|[a-zA-Z%])"
)
APACHE_NAMES = {
    "a": "remote_addr",
    "h": "remote_host",
    "u": "remote_user",
    "r": "request",
    "m": "request_method",
    "U": "uri",
    "q": "query_string",
    "s": "status",
    "b": "body_bytes_sent",
    "B": "body_bytes_sent",
    "O": "bytes_sent",
    "v": "server_name",
    "V": "host",
    "D": "request_time_us",
    "T": "request_time",
    "p": "server_port",
}
STRFTIME_SHORTHANDS = {
    "%F": "%Y-%m-%d",
    "%T": "%H:%M:%S",
    "%R": "%H:%M",
    "%D": "%m/%d/%y",
    "%h": "%b",
    "%e": "%d",
    "%k": "%H",
    "msec_frac": "%g",
    "usec_frac": "%f",
}
EPOCHS = ("sec", "msec", "usec", "%s")


def is_format_string(text: str) -> bool:
    return bool(NGINX_VARIABLE.search(text) or APACHE_DIRECTIVE.search(text))


def tokenize(pasted: str) -> list[Token]:
    text = _unwrap(pasted.strip()).replace('\\"', '"').replace("\\t", "\t")
    tokens: list[Token] = []
    is_nginx = bool(NGINX_VARIABLE.search(text))
    parts = (NGINX_VARIABLE if is_nginx else APACHE_DIRECTIVE).split(text)
    for before, first, second in zip(parts[::3], parts[1::3], parts[2::3], strict=False):
        named = [field(first or second)] if is_nginx else _apache(first or "", second)
        for token in (before, *named):
            _add(tokens, token)
    _add(tokens, parts[-1])
    return tokens


def _unwrap(text: str) -> str:
    """The format itself, if it was pasted with its directive, its name or its quotes."""
    if match := re.fullmatch(
        r'(?:LogFormat|CustomLog \S+)\s+"(.*)"(?:\s+[\w-]+)?', text, re.S | re.I
    ):
        return re.sub(r"\\\n", "", match[1])
    text = re.sub(r"^log_format\s+\w+\s+(?:escape=\w+\s+)?", "", text)
    if re.fullmatch(r"(?:'[^']*'\s*)+;?", text):
        return "".join(re.findall(r"'([^']*)'", text))
    if match := re.fullmatch(r'"((?:[^"\\]|\\.)*)"(?:\s+\w+|;)?', text):
        return match[1]
    return text


def _apache(argument: str, letter: str) -> list[Token]:
    match letter, re.sub("^(begin|end):?", "", argument):
        case "%", _:
            return ["%"]
        case "t", "":
            return ["[", field("time_local"), "]"]
        case "t", pattern if pattern in EPOCHS:
            return [field("msec")]
        case "t", pattern:
            for short, full in STRFTIME_SHORTHANDS.items():
                pattern = pattern.replace(short, full)
            return [Field("time", "time", pattern)]
        case "i", _:
            return [field(f"http_{argument}")]
        case "C", _:
            return [field(f"cookie_{argument}")]
        case "T", "ms" | "us":
            return [field(f"request_time_{argument}")]
        case _:
            return [field(APACHE_NAMES.get(letter, "other"))]


def _add(tokens: list[Token], token: Token) -> None:
    """Append a token, joining it to the last where together they are one value."""
    match tokens[-2:], token:
        case _, "":
            pass
        case [*_, str(before)], str():
            tokens[-1] = before + token
        case [Field(role="client"), ":"], Field(role=None):
            tokens[-2:] = [field("client_socket")]
        case [Field(role="host"), ":"], Field(role=None):
            tokens.pop()  # a port is taken off every host
        case [*_, Field(role="target")], Field(role="query") | Field(name="is_args"):
            pass  # the query is taken off every target
        case [Field(time_format=str(start)), str(between)], Field(time_format=str(end)):
            tokens[-2:] = [Field("time", "time", start + between + end)]
        case [*_, Field(name="msec")], Field(time_format="%g" | "%f"):
            pass
        case [Field(name="msec"), "."], Field(time_format="%g" | "%f"):
            tokens.pop()
        case _:
            tokens.append(token)
