"""The Wiener transform of each row of a binary matrix.

A row's transform is zero wherever its window holds no 1, so it is nearly as sparse as the row,
and only its other cells are computed and kept.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]


@dataclass(frozen=True)
class SparseRows:
    """Rows by their non-zero cells. Row n has those from `starts[n]` up to `starts[n + 1]`."""

    width: int
    starts: Integers
    columns: NDArray[np.int16]
    values: NDArray[np.floating]

    def __len__(self) -> int:
        return len(self.starts) - 1

    def per_cell(self, row_values: NDArray[np.number]) -> NDArray[np.number]:
        return np.repeat(row_values, np.diff(self.starts))

    def row_sums(self, cell_values: NDArray[np.floating]) -> Floats:
        sums, filled = np.zeros(len(self)), np.flatnonzero(np.diff(self.starts))
        if len(filled):
            sums[filled] = np.add.reduceat(cell_values, self.starts[filled], dtype=np.float64)
        return sums

    def row(self, number: int) -> Floats:
        cells, dense = slice(*self.starts[number : number + 2]), np.zeros(self.width)
        dense[self.columns[cells]] = self.values[cells]
        return dense


def wiener(binary: NDArray[np.uint8], window: int) -> SparseRows:
    """y = m + max(v - n, 0) / max(v, n) * (x - m), with zeros beyond the ends of a row.

    m and v are the mean and variance in the window, and the noise n is the row's mean of v.
    """
    height, width = binary.shape
    padded = np.pad(binary, ((0, 0), (window // 2, window // 2)))
    ones = np.zeros_like(binary)
    for shift in range(window):
        ones += padded[:, shift : shift + width]
    cells = np.flatnonzero(ones > 0)
    starts = np.searchsorted(cells, np.arange(height + 1) * width)
    mean = ones.ravel()[cells] / window
    variance = mean - mean**2  # as x squared is x
    means = SparseRows(width, starts, (cells % max(width, 1)).astype(np.int16), mean)
    noise = means.per_cell(means.row_sums(variance) / max(width, 1))
    gain = np.maximum(variance - noise, 0) / np.maximum(variance, np.finfo(float).tiny)
    return SparseRows(width, starts, means.columns, mean + gain * (binary.ravel()[cells] - mean))
