"""Rules: every split of a frequent itemset that meets the confidence."""

from itertools import accumulate

from minedb.executor import Executor
from minedb.mining.apriori import Search
from minedb.options import Options


def find_rules(db: Executor, transactions: int, longest: int, options: Options) -> Search:
    """Make `rules` from `itemsets`, moving one more item to the consequent in each round."""
    db.progress("splitting itemsets into rules")
    max_size, max_consequent = longest, options.max_consequent or longest
    db.drop("all_confident")
    db.define(
        "rules/unsplit",
        "splits",
        antecedent=options.antecedent,
        consequent=options.consequent,
        numerator=options.min_confidence.numerator or None,
        denominator=options.min_confidence.denominator,
        transactions=transactions,
        max_consequent=max_consequent,
    )
    db.alias("confident", "splits")  # unless --antecedent has moved items, there is nothing to test
    splits = 0
    for moves in range(0 if options.antecedent else 1, max(max_consequent, 1) + 1):
        if moves:
            db.define("rules/split", "splits", max_size=max_size, max_consequent=max_consequent)
        made = db.make("rules/confident", "round", max_consequent=max_consequent)
        db.alias("confident", "round")
        db.append("round", "all_confident")
        if not made:
            break
        if (splits := splits + made) > options.max_results:
            max_size = _largest_affordable(db, max_size, options.max_results)
    db.define("rules/rules", max_size=max_size)
    found = sum(rules for _, rules in db.rows("rules/sizes"))
    if max_size == longest:
        return Search(found, longest)
    truncation = (
        f"Rules of size {max_size + 1} and more are left out: "
        f"they would pass --max-results {options.max_results}."
    )
    return Search(found, max_size, True, truncation)


def _largest_affordable(db: Executor, max_size: int, budget: int) -> int:
    db.define("rules/rules", max_size=max_size)
    by_size = dict(db.rows("rules/sizes"))
    totals = zip(by_size, accumulate(by_size.values()), strict=True)
    return next((size - 1 for size, total in totals if total > budget), max_size)
