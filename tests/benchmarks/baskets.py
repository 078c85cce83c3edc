"""Real baskets as Parquet tables of (t, i, s), as they are or grown."""

import gzip
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from helpers import DATA

PERTURBED = 0.01


def write_table(name, grown_to=0, repeats=1, as_text=False):
    """Returns the file, and how many baskets it holds.

    It grows by repeating, or by drawing baskets and giving one item in 100 another's value.
    """
    path = Path(f"{name}-{grown_to}-{repeats}-{as_text}.parquet")
    lengths, items = _read(name)
    if path.exists():
        return path, grown_to or len(lengths) * repeats
    rng = np.random.default_rng(0)
    drawn = np.tile(np.arange(len(lengths)), repeats)
    if grown_to:
        drawn = rng.integers(len(lengths), size=grown_to)
    owners = np.repeat(np.arange(len(drawn)), lengths[drawn])
    places = np.arange(len(owners)) - _starts(lengths[drawn])[owners]
    values = items[_starts(lengths)[drawn][owners] + places]
    if grown_to:
        changed = rng.random(len(values)) < PERTURBED
        values[changed] = rng.choice(items, changed.sum())
    column = pa.array(values)
    if as_text:
        column = pa.array([f"/catalogue/{item}.html" for item in range(items.max() + 1)])
        column = column.take(values)
    seconds = np.cumsum(rng.lognormal(3, 1, len(values))).round() % 10**9
    pq.write_table(pa.table({"t": owners.astype(np.int32), "i": column, "s": seconds}), path)
    return path, len(drawn)


def _read(name):
    (path,) = DATA.glob(f"baskets/{name}.[dc][as][tv].gz")
    lines = gzip.decompress(path.read_bytes()).decode().splitlines()
    baskets = [line.split("," if "csv" in path.name else None) for line in lines if line.strip()]
    _, items = np.unique([item for basket in baskets for item in basket], return_inverse=True)
    return np.array([len(basket) for basket in baskets]), items.astype(np.int32)


def _starts(lengths):
    return np.cumsum(lengths) - lengths
