"""The one-screen account of a run."""

import json
import textwrap
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import Any

from minedb.executor import Executor
from minedb.text import counted, percent, printable, shorten, table

Record = dict[str, Any]
BEST_RULES, OTHER_ROWS = 8, 3


def summarize(db: Executor, width: int) -> str:
    run = last_run(db)
    sections = [
        _wrapped(facts(db, run), width),
        _best_rules(db, run, width),
        _automatic(db, width),
        _clusters(db, width),
        _wrapped(_advice(run), width),
    ]
    return "\n\n".join(filter(None, ("\n".join(map(printable, lines)) for lines in sections)))


def last_run(db: Executor) -> Record:
    run = db.records("summary/run")[0]
    return run | {"options": json.loads(run["options"])}


def input_names(run: Record) -> str:
    names = [PurePath(name).name or name for name in run["inputs"]] or ["all stored logs"]
    return ", ".join(names) if len(names) <= 3 else counted(len(names), "input")


def facts(db: Executor, run: Record) -> Iterator[str]:
    """What was read and what was found, in sentences."""
    outcomes = db.all_of("line_counts")
    unit = {"log": "line", "events": "row"}.get(run["source"], "item")
    inputs = input_names(run)
    parts = ", ".join(f"{lines:,} {outcome}" for outcome, lines in outcomes)
    yield f"{inputs}: {counted(sum(lines for _, lines in outcomes), unit)} ({parts or 'none'})."
    if run["visitors_by"]:
        yield f"{counted(run['sessions'], 'session')}, with visitors by {run['visitors_by']}."
    auto = "" if run["options"].keys() & {"min_support", "min_count"} else "auto, "
    transactions = counted(run["transactions"], "transaction")
    support = (
        f"support {percent(run['min_support'])} ({auto}{run['min_count']:,} of {transactions})"
    )
    if run["min_count"] > run["transactions"]:
        support = f"count {run['min_count']:,} ({auto}with only {transactions})"
    yield (
        f"{counted(run['itemsets'], 'itemset')} and {counted(run['rules'], 'rule')} at {support} "
        f"and confidence {percent(run['min_confidence'])}."
    )
    if run["rules_before"] is not None:
        yield (
            f"Before automatic requests were dropped: {counted(run['itemsets_before'], 'itemset')} "
            f"and {counted(run['rules_before'], 'rule')}."
        )
    yield from run["notes"]
    if run["truncated"]:
        yield (
            f"Truncated. {' '.join(run['truncations'])} Smaller sizes are exact. Raise "
            "--min-support, --min-confidence or --max-results, "
            "or set --max-size or --max-consequent."
        )


def _best_rules(db: Executor, run: Record, width: int) -> list[str]:
    if rules := db.records("summary/best_rules", limit=BEST_RULES):
        return _rule_table("Best rules", rules, run["timed"], width)
    if not run["rules"]:
        return _wrapped([f"No rules: {why_no_rules(run)}"], width)
    rules = db.records("summary/other_rules", limit=BEST_RULES)
    return (
        _rule_table(
            "Rules (none is both above chance and free of automatic pages)",
            rules,
            run["timed"],
            width,
        )
        if rules
        else []
    )


def why_no_rules(run: Record) -> str:
    if not run["transactions"]:
        return "nothing was left to mine. The counts above say where the input went."
    if run["truncated"]:
        return "the budget stopped the search before any."
    if not run["itemsets"]:
        return (
            f"no item reaches {counted(run['min_count'], 'transaction')}. The highest support is "
            f"{percent(run['highest_support'] or 0)}; try a lower --min-support or --min-count."
        )
    if run["options"].get("max_size") == 1:
        return "--max-size 1 leaves no itemset to split."
    if run["longest"] == 1:
        return "no two items occur together often enough. Try a lower --min-support or --min-count."
    if run["options"].keys() & {"antecedent", "consequent"}:
        return "no split both meets the confidence and fits --antecedent and --consequent."
    return "no split of a frequent itemset meets the confidence. Try a lower --min-confidence."


def _rule_table(title: str, rules: list[Record], timed: bool, width: int) -> list[str]:
    measures = ["support", "confidence", *["forward_confidence"] * timed]
    rows = [[*(name.partition("_")[0] for name in measures), "lift", ""]]
    room = max(width - 10 * len(measures) - 12, 30)
    for rule in rules:
        shares = [percent(rule[name]) for name in measures]
        rows.append([*shares, f"{rule['lift']:.1f}", _rule_text(rule, room)])
    return [title, *(f"  {line}" for line in table(rows, [True] * (len(measures) + 1) + [False]))]


def _rule_text(rule: Record, room: int) -> str:
    sides = [[printable(item) for item in rule[side]] for side in ("antecedent", "consequent")]
    for longest in range(room, 11, -1):
        text = " => ".join(", ".join(shorten(item, longest) for item in side) for side in sides)
        if len(text) <= room:
            break
    return text


def _automatic(db: Executor, width: int) -> Iterator[str]:
    pages = db.records("summary/automatic_pages", limit=OTHER_ROWS + 1)
    if pages:
        yield f"Automatic pages ({pages[0]['total']:,})"
        room = max(width // 2 - 22, 16)
        rows = [
            [
                shorten(p["page"], room),
                p["kind"],
                f"{percent(p['share'])} unasked",
                f"after {shorten(p['main_trigger'], room)}",
            ]
            for p in pages
        ]
        yield from (f"  {line}" for line in table(rows, [False, False, True, False]))
    if rules := db.records("summary/artificial_rules", limit=OTHER_ROWS - 1):
        yield f"Artificial rules ({rules[0]['total']:,}), such as"
        yield from (f"  {_rule_text(rule, width - 2)}" for rule in rules)


def _clusters(db: Executor, width: int) -> Iterator[str]:
    clusters = db.records("summary/clusters")
    if not clusters:
        return
    yield "Clusters"
    rows = [
        [
            str(c["cluster"]),
            f"{counted(c['transactions'], 'transaction')} ({percent(c['share'])})",
            f"{counted(c['rules'], 'rule')}, {c['missed']:,} new",
            shorten(", ".join(c["distinctive"][:3]), max(width - 62, 30)),
        ]
        for c in clusters[:10]
    ]
    yield from (f"  {line}" for line in table(rows, [True, True, True, False]))
    if scores := db.all_of("cluster_scores"):
        yield "  Silhouette by K: " + ", ".join(f"{k}: {score:.2f}" for k, score, *_ in scores)
    if comparison := db.all_of("apriori_comparison"):
        rows = [
            [
                "",
                "longest",
                "itemsets",
                *(
                    f"rules at {percent(row[0])}" if not n else percent(row[0])
                    for n, row in enumerate(comparison)
                ),
            ]
        ]
        for offset, method in enumerate(("Apriori", "K-Apriori")):
            figures = [
                comparison[0][1 + offset],
                comparison[0][3 + offset],
                *(row[5 + offset] for row in comparison),
            ]
            rows.append([method, *(f"{figure:,}" for figure in figures)])
        yield from (f"  {line}" for line in table(rows, [False] + [True] * (len(comparison) + 2)))


def _advice(run: Record) -> Iterator[str]:
    given, ideas = run["options"], []
    if run["rejected"]:
        ideas.append("see the rejected lines in rejected_lines")
    if run["has_automatic"] and "drop_automatic" not in given:
        ideas.append("--drop-automatic to mine without automatic requests")
    if run["rules"] and "clusters" not in given:
        ideas.append("--clusters auto for segments")
    if run["rules"]:
        ideas.append("minedb report for charts")
        ideas.append('minedb sql "from best_rules" for more')
    if ideas:
        yield f"Next: {'; '.join(ideas)}."


def _wrapped(sentences: Iterable[str], width: int) -> list[str]:
    return [
        line
        for sentence in sentences
        for line in textwrap.wrap(
            printable(sentence), width, subsequent_indent="  ", break_on_hyphens=False
        )
    ]
