"""Transactions with known segments."""

import numpy as np
import pyarrow as pa


def planted(transactions, segments, columns, seed=0):
    """A table of (t, i) and each transaction's segment. A segment favours its own 12 columns."""
    rng = np.random.default_rng(seed)
    shares = np.arange(segments, 2 * segments)
    labels = rng.choice(segments, transactions, p=shares / shares.sum())
    own = labels[:, None] * (columns // segments) + rng.integers(12, size=(transactions, 6))
    picked = np.hstack([own, rng.integers(columns, size=(transactions, 2))])
    names = pa.array([f"/page/{column:04}" for column in range(columns)])
    table = pa.table({"t": np.repeat(np.arange(transactions), 8), "i": names.take(picked.ravel())})
    return table, labels
