"""The names that minedb stores, and the descriptions that their SQL files give them."""

import re
from dataclasses import dataclass, field

from minedb.templates import Sql, render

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
STORED_TABLES = PREPARED_TABLES + MINED_TABLES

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
# A caller's temporary `rules` would hide ours from other views, so those read a twin instead.
TWINS = {"rules": "minedb_measured_rules", "requests": "minedb_requests"}
ALL_NAMES = {
    *(f"minedb_{table}" for table in LASTING_TABLES + STORED_TABLES),
    *VIEWS,
    *MACROS,
    *TWINS.values(),
}
INHERITS_COLUMNS = {"best_rules": "rules", "request_outcomes": "requests"}


@dataclass(frozen=True)
class Description:
    about: str
    columns: dict[str, str] = field(default_factory=dict)
    parameters: Sql = field(default_factory=Sql)


INTERNAL = Description("Holds data for minedb's views; read those instead.")


def description(query: str, name: str) -> Description:
    """A public file opens with a comment on what it makes, and has one after each column."""
    opening = re.match(r"(?:-- .*\n)+", query)
    about = " ".join(opening[0].replace("-- ", "").split()) if opening else ""
    if parameters := re.match(r"\w+(\(.*?\)):", about):
        return Description(about, parameters=Sql(parameters[1]))
    if parent := INHERITS_COLUMNS.get(name):
        query += render(f"public/{parent}")
    return Description(about, dict(re.findall(r"(\w+),? +-- (.+)", query)))
