"""Access logs of a given length: simulated, or a real one grown, and in other formats."""

import gzip
import json
import random
import re
from datetime import UTC, datetime
from itertools import count, islice
from pathlib import Path

from helpers import DATA

from minedb.simulator import Shop, simulate

W3C_FIELDS = "date time c-ip cs-method cs-uri-stem sc-status cs(User-Agent) cs(Referer)"


def write_simulated(lines, form="combined"):
    path = Path(f"shop-{lines}.{form}")
    if not path.exists():
        header, spell = FORMS[form]
        with path.open("w") as log:
            log.write(header)
            log.writelines(map(spell, islice(simulate(Shop(visits=lines, seed=1)), lines)))
    return path


def write_grown(name, lines):
    """Copies of a real log. Each has other addresses, and leaves out a tenth of the lines."""
    path = Path(f"{name}-{lines}.log")
    if not path.exists():
        text = gzip.decompress((DATA / "logs" / f"{name}.log.gz").read_bytes())
        real, rng = re.findall(rb"(?m)^(\S+)( .*\n)", text), random.Random(0)
        numbers = {client: n for n, client in enumerate(dict(real))}
        grown = (
            b"11.%d.%d.%d%b" % (copy % 256, *divmod(numbers[client] % 65536, 256), rest)
            for copy in count()
            for client, rest in real
            if rng.random() < 0.9
        )
        with path.open("wb") as log:
            log.writelines(islice(grown, lines))
    return path


def write_parts(path, parts):
    folder, lines = Path(f"{path}-in-{parts}"), path.read_bytes().splitlines(keepends=True)
    folder.mkdir(exist_ok=True)
    size = len(lines) // parts
    for part in range(parts):
        (folder / f"{part:04}.log").write_bytes(b"".join(lines[part * size : (part + 1) * size]))
    return folder


def _time(request, pattern):
    return datetime.fromtimestamp(request.time, UTC).strftime(pattern)


def _w3c(r):
    cells = [r.client, r.method, r.url, str(r.status), r.agent.replace(" ", "+"), r.referrer]
    return f"{_time(r, '%F %T')} {' '.join(cells)}\n"


def _alb(r):
    return (
        f"https {_time(r, '%FT%T.%fZ')} app/shop/50dc6c495c0c9188 {r.client}:2817 10.0.0.1:80 "
        f'0.000 0.001 0.000 {r.status} {r.status} 34 366 "{r.method} https://shop.example:443'
        f'{r.url} HTTP/1.1" "{r.agent}" ECDHE-RSA-AES128-GCM-SHA256 TLSv1.2\n'
    )


def _haproxy(r):
    return (
        f"{_time(r, '%b %d %T')} edge haproxy[14389]: {r.client}:33317 "
        f"[{_time(r, '%d/%b/%Y:%T.%f')[:-3]}] front back/web1 10/0/30/69/109 {r.status} 2750 "
        f'- - ---- 1/1/1/1/0 0/0 "{r.method} {r.url} HTTP/1.1"\n'
    )


def _caddy(r):
    headers = {"User-Agent": [r.agent], "Referer": [r.referrer]}
    request = {"remote_ip": r.client, "method": r.method, "uri": r.url, "headers": headers}
    return json.dumps({"ts": r.time, "request": request, "status": r.status}) + "\n"


def _csv(r):
    return (
        f'{_time(r, "%F %T")},{r.client},{r.method},{r.url},{r.status},{r.referrer},"{r.agent}"\n'
    )


FORMS = {
    "combined": ("", str),
    "vhost": ("", lambda request: f"shop.example:443 {request}"),
    "w3c": (f"#Fields: {W3C_FIELDS}\n", _w3c),
    "alb": ("", _alb),
    "haproxy": ("", _haproxy),
    "caddy": ("", _caddy),
    "csv": ("time,client,method,url,status,referrer,agent\n", _csv),
}
