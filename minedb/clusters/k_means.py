"""Weighted k-means on sparse rows.

Points and centres are rounded to multiples of 2**-16, so every sum and product of them is exact.
The outcome then cannot depend on the order in which rows, blocks or shards are added up.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from minedb.clusters.wiener import Floats, Integers, SparseRows

GRID = 2**16
MOST_PASSES = 100
SETTLED = 1e-5  # a pass that lowers the inertia by less than this share is the last
SILHOUETTE_ROWS = 1500


def on_grid(values: NDArray[np.floating]) -> Floats:
    return np.asarray(np.round(values * GRID) / GRID, np.float64)


@dataclass(frozen=True)
class Totals:
    """What a pass learns of each cluster. The totals of blocks and shards add up."""

    sizes: Floats
    sums: Floats
    inertia: int  # in units of the grid

    @staticmethod
    def of(parts: Iterable["Totals"]) -> "Totals":
        sizes, sums, inertias = zip(
            *((part.sizes, part.sums, part.inertia) for part in parts), strict=True
        )
        return Totals(np.sum(sizes, axis=0), np.sum(sums, axis=0), sum(inertias))


class Points:
    def __init__(self, rows: SparseRows, weights: Integers) -> None:
        self.rows = replace(rows, values=on_grid(rows.values).astype(np.float32))
        self.weights = weights

    @cached_property
    def norms(self) -> Floats:
        return self.rows.row_sums(self.rows.values.astype(float) ** 2)

    def distances(self, centres: Floats) -> Floats:
        """The squared distance from each centre to each point."""
        rows, columns = self.rows, self.rows.columns.astype(np.intp)
        products = np.array([rows.row_sums(centre[columns] * rows.values) for centre in centres])
        distances: Floats = self.norms - 2 * products + (centres**2).sum(axis=1, keepdims=True)
        return distances

    def labels(self, centres: Floats) -> Integers:
        labels: Integers = self.distances(centres).argmin(axis=0)
        return labels

    def totals(self, centres: Floats) -> Totals:
        rows, distances = self.rows, self.distances(centres)
        labels = distances.argmin(axis=0)
        cells = rows.per_cell(labels * rows.width) + rows.columns
        weighted = rows.values * rows.per_cell(self.weights.astype(float))
        return Totals(
            np.bincount(labels, self.weights, len(centres)).astype(float),
            np.bincount(cells.astype(np.intp, copy=False), weighted, centres.size)
            .astype(float)
            .reshape(centres.shape),
            int((distances.min(axis=0) * GRID).astype(np.int64) @ self.weights),
        )


def lloyd(centres: Floats, totals_for: Callable[[Floats], Totals]) -> tuple[Floats, Totals]:
    """Move each centre to the mean of its points until they settle. One with none stays put."""
    totals = totals_for(centres)
    for _ in range(MOST_PASSES):
        sizes = totals.sizes[:, np.newaxis]
        moved = np.where(sizes > 0, on_grid(totals.sums / np.maximum(sizes, 1)), centres)
        if np.array_equal(moved, centres):
            break
        centres, before, totals = moved, totals.inertia, totals_for(moved)
        if before - totals.inertia <= before * SETTLED:
            break
    return centres, totals


def fit(points: Points, k: int, seed: int, restarts: int) -> tuple[Floats, Totals]:
    """The best of several starts. There are fewer than k centres if there are fewer points."""
    rng = np.random.default_rng([seed, k])
    attempts = (_attempt(points, k, rng) for _ in range(restarts if k > 1 else 1))
    return min(attempts, key=lambda attempt: attempt[1].inertia)


def _attempt(points: Points, k: int, rng: np.random.Generator) -> tuple[Floats, Totals]:
    first = rng.choice(len(points.weights), p=points.weights / points.weights.sum())
    centres = points.rows.row(first)[np.newaxis]
    for _ in range(k):  # each further round replaces clusters that ran empty
        centres, totals = lloyd(_seeded(points, centres, k, rng), points.totals)
        if totals.sizes.all():
            break
        centres = centres[totals.sizes > 0]
    return centres, totals


def _seeded(points: Points, centres: Floats, k: int, rng: np.random.Generator) -> Floats:
    """Greedy k-means++: draw a few far points, and add the one that lowers the inertia most."""
    nearest = points.distances(centres).min(axis=0)
    while len(centres) < k and (pull := nearest * points.weights).any():
        drawn = rng.choice(len(pull), 2 + int(math.log(k)), p=pull / pull.sum())
        candidates = np.array([points.rows.row(number) for number in drawn])
        outcomes = np.minimum(points.distances(candidates), nearest)
        best = (outcomes * points.weights).sum(axis=1).argmin()
        centres, nearest = np.vstack([centres, candidates[best]]), outcomes[best]
    return centres


def silhouettes(points: Points, clusterings: Iterable[Floats]) -> list[float]:
    """Each clustering's mean silhouette, on the heaviest points and a share of the others."""
    by_weight = np.argsort(-points.weights, kind="stable")
    heavy, light = by_weight[: SILHOUETTE_ROWS // 2], by_weight[SILHOUETTE_ROWS // 2 :]
    step = max(math.ceil(len(light) / len(heavy)), 1)
    chosen = np.concatenate([heavy, light[::step]])
    weights = np.concatenate([points.weights[heavy], points.weights[light[::step]] * step])
    dense, norms = np.array([points.rows.row(number) for number in chosen]), points.norms[chosen]
    apart = np.sqrt(norms[:, np.newaxis] + norms - 2 * dense @ dense.T)
    scores = []
    for centres in clusterings:
        present, labels = np.unique(points.labels(centres)[chosen], return_inverse=True)
        own = labels[:, np.newaxis] == np.arange(len(present))
        sizes = weights @ own
        sums = on_grid(apart) @ (own * weights[:, np.newaxis])
        inside = sums[own] / np.maximum(sizes[labels] - 1, 1)
        outside = np.where(own, np.inf, sums / sizes).min(axis=1)
        with np.errstate(invalid="ignore"):
            each = np.nan_to_num((outside - inside) / np.maximum(inside, outside))
        scores.append(float(np.average(each * (sizes[labels] > 1), weights=weights)))
    return scores
