"""Every option, declared once. The command line and the Python keywords both come from here."""

import difflib
from collections.abc import Callable
from dataclasses import Field, dataclass, field, fields
from datetime import datetime, timedelta
from fractions import Fraction
from typing import Any, Literal

from minedb import values
from minedb.errors import UsageError


def option(
    stage: str, read: Callable[[Any], Any], metavar: str, about: str, default: Any = None
) -> Any:
    """Declare an option. `stage` is the first stage whose outcome depends on it."""
    declaration = {"stage": stage, "read": read, "metavar": metavar, "about": about}
    value = None if default is None else read(default)
    return field(default=value, metadata={**declaration, "default": default})


def switch(stage: str, about: str) -> Any:
    return option(stage, values.flag, "", about, False)


# fmt: off
@dataclass(frozen=True)
class Options:
    format: str | None = option("read", values.text, "FORMAT",
        "A format's name, a LogFormat or log_format string, baskets or matrix. Detected if absent.")
    encoding: str | None = option("read", values.text, "NAME",
        "The text encoding, such as cp1252 or utf-16, if it is not UTF-8.")
    timezone: str | None = option("read", values.text, "ZONE",
        "The zone of times that have no offset, such as Europe/Paris, if it is not UTC.")
    time_format: str | None = option("read", values.text, "FORMAT",
        "Settles unclear times: dmy, mdy, excel, a unit (s, ms, us, ns) or a strptime pattern.")
    hash_key: str | None = option("read", values.text, "FILE",
        "Store hashes, keyed by this file's content, in place of addresses and user names.")

    item: str | None = option("prepare", values.text, "COLUMN", "An event table's item column.")
    time: str | None = option("prepare", values.text, "COLUMN", "An event table's time column.")
    transaction: str | None = option("prepare", values.text, "COLUMN",
        "An event table's transaction column.")
    visitor: str | None = option("prepare", values.text, "COLUMN",
        "An event table's visitor column. For a log: user, cookie:NAME, address or peer.")

    since: datetime | None = option("prepare", values.instant, "TIME",
        "Mine from this date or instant in UTC, or from an age such as 7d.")
    until: datetime | None = option("prepare", values.instant, "TIME",
        "Mine up to, and not including, this time.")
    host: tuple[str, ...] = option("prepare", values.names, "HOST",
        "Mine only this virtual host. Repeatable.", ())
    exclude: str | None = option("prepare", values.text, "REGEX",
        "Leave out items that match.")
    keep_query: tuple[str, ...] = option("prepare", values.names, "NAME",
        "Keep this query parameter as part of the page. Repeatable.", ())
    group: tuple[str, ...] = option("prepare", values.texts, "PATTERN",
        "Treat paths that fit a pattern, such as /product/:id, as one page. Repeatable.", ())
    assets: tuple[str, ...] = option("prepare", values.names, "EXTENSIONS",
        "The extensions of assets, in place of the usual images, styles, scripts and fonts.", ())
    drop_directories: bool = switch("prepare", "Leave out paths that end in a slash.")
    keep_bots: str = option("prepare", values.choice("none", "suspected", "all"), "WHICH",
        "Which machines to mine too: none, suspected (undeclared ones) or all.", "none")
    trails: bool = switch("prepare", "Split a visitor where referrers show separate trails.")
    timeout: timedelta = option("prepare", values.duration, "LENGTH",
        "A gap of more than this starts a new session.", "30m")
    min_pages: int = option("prepare", values.whole(1), "N",
        "Leave out sessions with fewer distinct pages; 2 drops one-page sessions.", 1)
    split: timedelta | None = option("prepare", values.duration, "LENGTH",
        "Cut each session into records of this length, such as 1m.")
    keywords: bool = switch("prepare", "Make each search word an item.")
    drop_automatic: bool = switch("prepare", "Remove automatic requests, then mine again.")

    min_support: Fraction | Literal["auto"] = option("mine", values.or_auto(values.support),
        "SHARE", "The least share of transactions that an itemset needs.", "auto")
    min_count: int | None = option("mine", values.whole(1), "N",
        "The least number of transactions, in place of --min-support.")
    min_confidence: Fraction = option("mine", values.share, "SHARE",
        "The least confidence of a rule.", "0.3")
    max_size: int | None = option("mine", values.whole(1), "N", "The most items in an itemset.")
    max_consequent: int | None = option("mine", values.whole(1), "N",
        "The most items in a consequent.")
    antecedent: str | None = option("mine", values.text, "REGEX",
        "Every item of an antecedent must match.")
    consequent: str | None = option("mine", values.text, "REGEX",
        "Every item of a consequent must match.")
    max_results: int = option("mine", values.whole(1), "N",
        "The most itemsets and, separately, the most rules.", 1_000_000)
    window: tuple[float, float] = option("mine", values.window, "T1,T2",
        "The time window in seconds; inf and -inf are allowed.", "-25,25")
    detector: str = option("prepare", values.choice("evidence", "ratio"), "NAME",
        "What marks a rule as artificial: evidence, or the paper's ratio.", "evidence")
    cutoff: Fraction = option("mine", values.share, "SHARE",
        "With --detector ratio, a confidence ratio above this is artificial.", "0.5")
    clusters: int | Literal["auto"] | None = option("mine", values.or_auto(values.whole(1)), "K",
        "Run K-Apriori with K clusters, or auto.")
    wiener_window: int = option("mine", values.odd, "N",
        "The Wiener transform's window; 1 turns it off.", 3)
    seed: int = option("mine", values.whole(0), "N", "The seed of k-means.", 0)
    export: str | None = option("mine", values.text, "FOLDER",
        "Also write the results to this folder as Parquet.")

    spark: values.SparkTarget | None = option("prepare", values.SparkTarget, "MASTER",
        "Run on Apache Spark at this master URL.")
    work_dir: str | None = option("prepare", values.text, "FOLDER",
        "With --spark, a folder that the driver and all workers can reach.")
    shards: int | None = option("prepare", values.whole(1), "N",
        "With --spark, the number of shards. Set from the cores and the input if absent.")
    # fmt: on

    def given(self, *stages: str) -> dict[str, Any]:
        """The options that differ from their defaults: all of them, or those of some stages."""
        return {
            name: getattr(self, name)
            for name, declared in DECLARED.items()
            if getattr(self, name) != declared.default
            and (not stages or declared.metadata["stage"] in stages)
        }

    def as_typed(self) -> dict[str, Any]:
        """The given options, in a form that JSON can hold and that reads back the same."""
        return {name: values.as_typed(value) for name, value in self.given().items()}

    def refuse(self, names: tuple[str, ...], why: str) -> None:
        """Raise if any of these options was given, as it would silently have no effect."""
        for name in self.given().keys() & names:
            raise UsageError(f"{flag_of(name)} {why}")


DECLARED: dict[str, Field[Any]] = {declared.name: declared for declared in fields(Options)}


def flag_of(name: str) -> str:
    return "--" + name.replace("_", "-")


def read_options(given: dict[str, Any]) -> Options:
    """Check keywords or command-line values. None stands for the default."""
    options = Options(**{n: _read(n, value) for n, value in given.items() if value is not None})
    if options.min_count and options.min_support != "auto":
        raise UsageError("give --min-support or --min-count, not both")
    if options.transaction and options.visitor:
        raise UsageError("give --transaction or --visitor, not both")
    if options.since and options.until and options.since >= options.until:
        raise UsageError("--since must be before --until")
    if options.spark is None:
        options.refuse(("work_dir", "shards"), "needs --spark")
    return options


def _read(name: str, value: Any) -> Any:
    if name not in DECLARED:
        close = difflib.get_close_matches(name, DECLARED, 1)
        raise UsageError(f"no option {name!r}" + (f"; did you mean {close[0]!r}?" if close else ""))
    try:
        return DECLARED[name].metadata["read"](value)
    except ValueError as error:
        raise UsageError(f"{flag_of(name)} {value} {error}") from None
