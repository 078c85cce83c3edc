"""Judges a detector against what the simulator knows."""

from collections import defaultdict
from dataclasses import replace
from itertools import permutations

import duckdb
from helpers import rules

import minedb
from minedb.simulator import simulate


def one_action_pairs(requests):
    """The pairs of pages that some single action requested together."""
    actions = defaultdict(set)
    for request in requests:
        actions[request.visit, request.action].add(request.url.partition("?")[0])
    return {pair for pages in actions.values() for pair in permutations(pages, 2)}


def wrong_rules(shop, path):
    """The number of one-to-one rules, and for each detector those that it gets wrong."""
    requests = list(simulate(replace(shop, machines=0)))
    path.write_text("".join(map(str, requests)))
    truth, con, wrong = one_action_pairs(requests), duckdb.connect(), {}
    for detector in ("evidence", "ratio"):
        result = minedb.run(con, path, min_support=0.02, max_size=2, detector=detector)
        marked = rules(result.rules, "artificial")
        wrong[detector] = [
            (x, y) for ((x,), (y,)), flag in marked.items() if flag != ((x, y) in truth)
        ]
    return len(marked), wrong
