"""The definitions, by brute force and with fractions. Shares no code with minedb."""

from collections import Counter
from fractions import Fraction
from itertools import combinations


def first_times(baskets):
    """Each basket of (item, seconds) as {item: its earliest time}."""
    return [
        {item: min(Fraction(str(t)) for i, t in basket if i == item) for item in dict(basket)}
        for basket in baskets
    ]


def subsets(items, least=1, most=None):
    items = sorted(items)
    for size in range(least, (len(items) if most is None else most) + 1):
        yield from combinations(items, size)


def itemsets(baskets, min_count):
    counts = Counter(subset for basket in baskets for subset in subsets(set(basket)))
    return {items: count for items, count in counts.items() if count >= min_count}


def rules(frequent, min_confidence):
    return {
        (left, tuple(item for item in items if item not in left)): count
        for items, count in frequent.items()
        for left in subsets(items, most=len(items) - 1)
        if Fraction(count, frequent[left]) >= Fraction(min_confidence)
    }


def delays(timed, left, right):
    return [
        min(times[item] for item in right) - max(times[item] for item in left)
        for times in timed
        if times.keys() >= {*left, *right}
    ]


def time_counts(timed, left, right, window):
    found = delays(timed, left, right)
    return (
        sum(delay >= 0 for delay in found),
        sum(delay < 0 for delay in found),
        sum(window[0] <= delay < window[1] for delay in found),
    )


def closed_and_maximal(frequent, items):
    larger = [count for other, count in frequent.items() if set(other) > set(items)]
    return frequent[items] not in larger, not larger


def is_redundant(frequent, left, right):
    def confidence(antecedent):
        return Fraction(frequent[tuple(sorted(antecedent + right))], frequent[antecedent])

    return any(
        confidence(smaller) >= confidence(left) for smaller in subsets(left, most=len(left) - 1)
    )
