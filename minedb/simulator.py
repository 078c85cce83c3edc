"""A seeded simulator of a wine shop's access log, which knows the truth about every request."""

import heapq
import math
import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

START = 1_767_571_200  # Monday, 5 January 2026
SITE = "https://shop.example"
SEGMENTS = {
    "red": ["barolo", "malbec", "merlot", "rioja", "shiraz", "zinfandel"],
    "white": ["chablis", "muscadet", "riesling", "sancerre", "soave", "viognier"],
    "gifts": ["corkscrew", "decanter", "glasses", "hamper", "voucher", "wrapping"],
}
BOUGHT_WITH = {
    "barolo": "rioja",
    "chablis": "sancerre",
    "decanter": "glasses",
    "hamper": "wrapping",
}
BROWSERS = [
    "Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/{}.0.0.0 Safari/537.36",
    "Mozilla/5.0 (X11; Linux x86_64; rv:{0}.0) Gecko/20100101 Firefox/{0}.0",
    "Mozilla/5.0 (Linux; Android 14; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/{}.0.0.0 Mobile Safari/537.36",
]
CRAWLER = "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html)"
MACHINES = ("crawler", "feed poller", "poller", "login hammering", "robots.txt reader", "scraper")


@dataclass(frozen=True)
class Shop:
    visits: int = 1200
    seed: int = 0
    think: float = 30.0  # a person's median seconds on a page
    think_spread: float = 0.8  # the standard deviation of its logarithm
    redirect_delay: float = 0.3  # median seconds until a redirect's target is requested
    embed_delay: float = 0.35
    referrers: bool = True
    cached_assets: float = 0.4  # the share of people who load no assets
    machines: float = 0.02  # the share of visits that machines make
    articles: int = 40


class Request(NamedTuple):
    time: float
    client: str
    agent: str
    method: str
    url: str
    status: int
    referrer: str
    visit: int
    actor: str  # a segment, or a kind of machine
    action: int  # counts the person's clicks within the visit
    automatic: bool

    def __str__(self) -> str:
        size = 0 if self.status == 302 else 700 + 83 * len(self.url)
        return (
            f'{self.client} - - [{_stamp(int(self.time))}] "{self.method} {self.url} HTTP/1.1" '
            f'{self.status} {size} "{self.referrer}" "{self.agent}"\n'
        )


def simulate(shop: Shop) -> Iterator[Request]:
    """The shop's requests in order of time."""
    rng, now = random.Random(shop.seed), float(START)
    pending: list[Request] = []
    for number in range(shop.visits):
        now += rng.expovariate(1 / 60)
        while pending and pending[0].time < now:
            yield heapq.heappop(pending)
        visit = Visit(shop, rng, number, now)
        if rng.random() < shop.machines:
            visit.as_machine(rng.choice(MACHINES))
        else:
            visit.as_person(rng.choices(list(SEGMENTS), (5, 3, 2))[0])
        for request in visit.requests:
            heapq.heappush(pending, request)
    yield from sorted(pending)


def write_log(path: Path, shop: Shop) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as log:
        log.writelines(map(str, simulate(shop)))


@contextmanager
def demo_log() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        write_log(path := Path(folder, "demo.log"), Shop())
        yield path


class Visit:
    def __init__(self, shop: Shop, rng: random.Random, number: int, now: float) -> None:
        self.shop, self.rng, self.number, self.now = shop, rng, number, now
        self.client = f"10.{number >> 16 & 255}.{number >> 8 & 255}.{number & 255}"
        self.agent = rng.choice(BROWSERS).format(rng.randrange(128, 144))
        self.loads_assets = rng.random() >= shop.cached_assets
        self.actor, self.page, self.action = "", "-", 0
        self.requests: list[Request] = []

    def as_person(self, segment: str) -> None:
        self.actor, rng = segment, self.rng
        if rng.random() < 0.2:
            self.click("/", "/start.htm", "/home.htm")
        else:
            self.page = f"https://www.google.com/search?q={segment}+wine"
        self.click(f"/{segment}/index.htm")
        if rng.random() < 0.15:
            self.click(f"/search.htm?q={rng.choice(SEGMENTS[segment])}")
        for _ in range(rng.randint(1, 3)):
            shelf = segment if rng.random() < 0.95 else rng.choice(list(SEGMENTS))
            product = rng.choice(SEGMENTS[shelf])
            self.click(f"/{shelf}/{product}.htm", embeds=f"/showit.htm?image={product}")
            if product in BOUGHT_WITH and rng.random() < 0.6:
                other = BOUGHT_WITH[product]
                self.click(f"/{shelf}/{other}.htm", embeds=f"/showit.htm?image={other}")
        if rng.random() < 0.2:
            self.click(f"/journal/{int(self.shop.articles ** rng.random())}.htm")
        if rng.random() < 0.12:
            self.click("/poll/index.htm")
            self.click("/poll/submitpoll.htm", "/poll/resultspoll.htm", method="POST", haste=3)
        elif rng.random() < 0.03:
            self.click("/poll/resultspoll.htm")
        if rng.random() < (0.4 if segment == "gifts" else 0.15):
            self.click("/cart.htm")
            if rng.random() < 0.7:
                self.click("/checkout/address.htm")
                self.click("/checkout/confirm.htm", haste=2)  # a page with one link
        if rng.random() < 0.02:
            self._request("/old-offer.htm", self.now + 20, status=404)

    def click(self, *chain: str, embeds: str = "", method: str = "GET", haste: float = 1) -> None:
        """One action: a URL, any redirects that follow it, and what the last page embeds."""
        self.action += 1
        self.now += 0.5 + self._delay(
            max(self.shop.think / haste, min(self.shop.think, 4)), self.shop.think_spread
        )
        for hop, url in enumerate(chain):
            self.now += self._delay(self.shop.redirect_delay, 0.5) if hop else 0
            status = 200 if url == chain[-1] else 302
            self._request(url, self.now, "GET" if hop else method, status, automatic=hop > 0)
        first_page, self.page = not self.page.startswith(SITE), SITE + chain[-1]
        for asset in (
            ("/style.css", "/shop.js", "/logo.png") if first_page and self.loads_assets else ()
        ):
            self._request(asset, self.now + self._delay(0.1, 0.5), automatic=True)
        if embeds:
            self.now += self._delay(self.shop.embed_delay, 0.5)
            self._request(embeds, self.now, automatic=True)

    def as_machine(self, kind: str) -> None:
        self.actor, rng = kind, self.rng
        self.agent = CRAWLER if kind == "crawler" else self.agent
        pages = [f"/{shelf}/{name}.htm" for shelf, names in SEGMENTS.items() for name in names]
        pages += [f"/journal/{article}.htm" for article in range(1, self.shop.articles)]
        rng.shuffle(pages)
        urls, pause, spread = {
            "feed poller": (["/feed/"] * rng.randint(5, 40), 1800, 0.3),
            "poller": (["/home.htm"] * rng.randint(20, 80), rng.choice((60, 300)), 0.01),
            "login hammering": (["/login.htm"] * rng.randint(30, 150), 2, 0.5),
            "scraper": (pages, 0.5, 0.4),
        }.get(kind, (["/robots.txt", *pages[: rng.randint(5, 40)]], 20, 0.8))
        for url in urls:
            self.now += self._delay(pause, spread)
            self._request(url, self.now, "POST" if kind == "login hammering" else "GET")

    def _delay(self, median: float, spread: float) -> float:
        return self.rng.lognormvariate(math.log(median), spread)

    def _request(
        self, url: str, at: float, method: str = "GET", status: int = 200, automatic: bool = False
    ) -> None:
        referrer = self.page if self.shop.referrers else "-"
        truth = (self.number, self.actor, self.action, automatic)
        self.requests.append(
            Request(at, self.client, self.agent, method, url, status, referrer, *truth)
        )


@lru_cache(maxsize=1)
def _stamp(second: int) -> str:
    moment = time.gmtime(second)
    month = "JanFebMarAprMayJunJulAugSepOctNovDec"[moment.tm_mon * 3 - 3 :][:3]  # in any locale
    return time.strftime(f"%d/{month}/%Y:%H:%M:%S +0000", moment)
