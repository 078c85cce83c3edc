"""The names that minedb stores, and the descriptions that their SQL files give them."""

import re
from dataclasses import dataclass

from minedb.templates import Sql

# Tables that hold data are named `minedb_` and one of these. Users read the views over them.
LASTING_TABLES = ("format", "lines", "pieces", "files", "runs")
PREPARED_TABLES = (
    "shard_lines",
    "marks",
    "line_counts",
    "page_views",
    "automatic_pages",
    "baskets",
    "events",
)
MINED_TABLES = ("itemsets", "rules", "directness", "clusters", "cluster_members", "cluster_scores")

# In an order in which each reads only those before it.
LOG_VIEWS = ("requests", "rejected_lines", "runs")
RESULT_VIEWS = (
    "line_counts",
    "bot_counts",
    "request_outcomes",
    "page_views",
    "sessions",
    "entry_pages",
    "exit_pages",
    "transitions",
    "transactions",
    "automatic_pages",
    "itemsets",
    "rules",
    "best_rules",
    "rule_tests",
    "ratio_bands",
    "clusters",
    "cluster_members",
    "cluster_scores",
    "cluster_itemsets",
    "cluster_rules",
    "apriori_comparison",
)
VIEWS = LOG_VIEWS + RESULT_VIEWS
MACROS = ("time_rules", "rule_delays", "rule_transactions", "recommend")
ALL_NAMES = {
    *(f"minedb_{table}" for table in LASTING_TABLES + PREPARED_TABLES + MINED_TABLES),
    *VIEWS,
    *MACROS,
}
INHERITS_COLUMNS = {"best_rules": "rules", "request_outcomes": "requests"}


@dataclass(frozen=True)
class Description:
    about: str
    columns: dict[str, str]
    parameters: Sql


def description(query: str) -> Description:
    """A public file opens with a comment on what it makes, and has one after each column."""
    opening = re.match(r"(?:-- .*\n)+", query)
    about = " ".join(opening[0].replace("-- ", "").split()) if opening else ""
    columns = dict(re.findall(r"(\w+),? +-- (.+)", query))
    parameters = re.match(r"\w+(\(.*?\)):", about)
    return Description(about, columns, Sql(parameters[1] if parameters else ""))
