"""From the selected lines to `views`: the requests that people made for pages."""

import json
import re
from collections import Counter
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from minedb.errors import InputError, UsageError
from minedb.executor import Executor
from minedb.options import Options

ASSET_EXTENSIONS = """css js mjs map png jpg jpeg gif ico svg svgz webp avif bmp xbm tif tiff cur
    woff woff2 ttf otf eot swf wasm webmanifest m3u8 m4s mp4 webm vtt""".split()  # noqa: SIM905
ASSET_FILES = r"^/robots\.txt$|/(?:manifest\.json|browserconfig\.xml|sitemap[\w-]*\.xml)$"
VISITOR_FIELDS = ("user", "cookie", "address", "peer")
FEW_ADDRESSES, MANY_REQUESTS = 3, 1000


def check_visitor(options: Options) -> None:
    if options.visitor and options.visitor not in VISITOR_FIELDS and not _cookie(options):
        raise UsageError(
            f"--visitor {options.visitor}: for a log, use user, cookie:NAME, address or peer; "
            "for an event table, name its --item and --time too"
        )


def identify(db: Executor, options: Options) -> None:
    db.define("page_views/identified", visitor=options.visitor, cookie=_cookie(options))


def clean(db: Executor, options: Options) -> tuple[str, list[str]]:
    """Make `hits`, `bots` and `views` from `selected`. Says how visitors were told apart."""
    db.progress("cleaning")
    hosts = [host.lower() for host in options.host]
    by_host: Counter[str | None] = Counter()
    for counts in db.each(lambda shard: shard.rows("page_views/hosts", hosts=hosts)):
        by_host.update(dict(counts))
    hostless = by_host.pop(None, 0)
    several_hosts = len(by_host) > 1 and by_host.total() > hostless

    def clean_shard(shard: Executor) -> dict[str, Any]:
        identify(shard, options)
        shard.make("page_views/agents", crawlers=_crawler_pattern())
        shard.make("page_views/paths", groups=_groups(options), assets=_assets(options))
        shard.make("page_views/referrers", trails=options.trails)
        shard.make(
            "page_views/hits",
            since=options.since,
            until=options.until,
            hosts=hosts,
            several_hosts=several_hosts,
            keep_bots=options.keep_bots,
            drop_directories=options.drop_directories,
            parameters=[f"(?:^|&)({re.escape(name)}=[^&]*)" for name in options.keep_query],
            trails=options.trails,
        )
        shard.make("page_views/visitors")
        shard.make(
            "page_views/bots" if options.keep_bots == "none" else "page_views/no_bots", "bots"
        )
        facts = shard.records("page_views/visitor_facts")[0]
        shard.drop("identified", "agents", "paths", "referrers", "visitors")
        return facts

    facts = db.each(clean_shard)
    db.define("page_views/views")
    return _explain_visitors(facts, options)


def _explain_visitors(shards: list[dict[str, Any]], options: Options) -> tuple[str, list[str]]:
    total = {
        name: sum(facts[name] for facts in shards) for name in shards[0] if name != "forwarded_by"
    }
    address = "address"
    if total["forwarded"] and options.visitor != "peer":
        address = f"{min(f['forwarded_by'] for f in shards if f['forwarded_by'])} address"
    by = f"{address} and agent" if total["has_agents"] else address
    if options.visitor == "address":
        return address, []
    if options.visitor and options.visitor != "peer":
        if total["requests"] and not total["identified"]:
            raise InputError(
                f"--visitor {options.visitor}: no request has that field; "
                "check the name and the log's format"
            )
        by = options.visitor + ("" if total["identified"] == total["requests"] else f", else {by}")
        return by, []
    shared = total["visitors"] >= 5 and total["sharing"] * 2 > total["visitors"]
    if shared or (total["addresses"] <= FEW_ADDRESSES and total["requests"] >= MANY_REQUESTS):
        return by, [
            "The addresses look like a proxy's, so visitors may be merged. "
            "Log X-Forwarded-For, or name a cookie with --visitor cookie:NAME."
        ]
    return by, []


def _cookie(options: Options) -> str | None:
    kind, _, name = (options.visitor or "").partition(":")
    return name if kind == "cookie" and name else None


def _assets(options: Options) -> str:
    extensions = [re.escape(name.lstrip(".")) for name in options.assets or ASSET_EXTENSIONS]
    return rf"(?i)\.(?:{'|'.join(extensions)})$|{ASSET_FILES}"


def _groups(options: Options) -> list[tuple[str, str]]:
    """`:name` in a pattern stands for one segment or part of one, and `*` for anything."""
    return [
        (group, re.sub(r":\w+", "[^/]+", re.escape(group)).replace(r"\*", ".*"))
        for group in options.group
    ]


@cache
def _crawler_pattern() -> str:
    """The package's list as one expression. Importing it would compile 1,500 that we never use."""
    package = find_spec("crawleruseragents")
    assert package and package.origin
    crawlers = json.loads(Path(package.origin).with_name("crawler-user-agents.json").read_bytes())
    patterns = sorted(crawler["pattern"] for crawler in crawlers)  # RE2 merges neighbours' starts
    return "|".join(f"(?:{pattern})" for pattern in patterns)
