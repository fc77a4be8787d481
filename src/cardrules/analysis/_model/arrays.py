"""Array types and the few array operations that numpy lacks."""

from math import prod

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indexes = NDArray[np.intp]
Flags = NDArray[np.bool_]
Counts = NDArray[np.int32]

STEPS_PER_MATRIX_PRODUCT = 250_000
"""For a larger product, OpenBLAS starts threads that cost several times what they save."""


def distinct_rows(rows: Counts) -> tuple[Indexes, Indexes]:
    """Return the index of one copy of each distinct row, and which of those each row equals."""
    # Sorting four counts at a time is ten times as quick as np.unique(axis=0).
    # Only their low 16 bits are compared: the size limits keep a column's counts that close.
    packed = np.zeros((len(rows), rows.shape[1] // 4 * 4 + 4), np.int16)
    packed[:, : rows.shape[1]] = rows
    words = packed.view(np.int64)
    order = np.lexsort(words.T)
    in_order = words[order]
    return _runs(order, (in_order[1:] != in_order[:-1]).any(axis=1))


def distinct_numbers(numbers: NDArray[np.int64]) -> tuple[Indexes, Indexes]:
    """Like ``distinct_rows``. Each number, times how many there are, must be below ``2**62``."""
    # Sorting them with their indexes as low bits is several times as quick as np.argsort.
    bits = len(numbers).bit_length()
    packed = np.sort(numbers << bits | np.arange(len(numbers)))
    return _runs(packed & (1 << bits) - 1, np.diff(packed >> bits) != 0)


def _runs(order: Indexes, changes: Flags) -> tuple[Indexes, Indexes]:
    is_new = np.ones(len(order), np.bool_)
    is_new[1:] = changes
    indexes = np.empty(len(order), np.intp)
    indexes[order] = np.cumsum(is_new) - 1
    return order[is_new], indexes


def sum_by(indexes: Indexes, rows: Floats, length: int) -> Floats:
    """Return an array of ``length`` rows, to which each of ``rows`` is added at its index."""
    width = prod(rows.shape[1:])
    cells = indexes[:, None] * width + np.arange(width)
    sums = np.bincount(cells.ravel(), rows.ravel(), length * width)
    return np.asarray(sums, np.float64).reshape(length, *rows.shape[1:])


def matrix_product(left: Floats, right: Floats) -> Floats:
    """Work out ``left @ right`` a few columns at a time, so that OpenBLAS starts no threads."""
    width = max(STEPS_PER_MATRIX_PRODUCT // max(left.size, 1), 1)
    product = np.empty((len(left), right.shape[1]))
    for start in range(0, right.shape[1], width):
        np.matmul(left, right[:, start : start + width], out=product[:, start : start + width])
    return product


def share(part: Floats, whole: Floats) -> Floats:
    """Return ``part / whole``, or 0 where the whole is 0, as after an impossible draw."""
    return part * (1 / np.where(whole > 0, whole, np.inf))


def pick(options: Floats, chosen: Indexes) -> Floats:
    """Return the chosen entries along the last axis."""
    # This is several times as quick as np.take_along_axis.
    firsts = np.arange(0, options.size, options.shape[-1]).reshape(options.shape[:-1])
    return options.take(firsts + chosen)
