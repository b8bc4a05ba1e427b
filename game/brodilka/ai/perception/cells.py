"""Creatures sorted into the cells of a wrapping grid, so that those near a point are quick to list."""

import math
from typing import NamedTuple

import numpy as np

from brodilka.core.kernels import inlined, inner
from brodilka.nav.spots import REACH

STRIP_LIMIT = 16  # creatures listed from one strip of cells, so that a heap costs no more than a herd


class Cells(NamedTuple):
    size: float  # metres
    total: int  # of cells; a power of two
    stride: int  # from one strip of cells along X to the next
    starts: np.ndarray  # of each cell in `members`; the last few cells repeat the first
    members: np.ndarray  # rows, by cell
    rows: np.ndarray  # as they were added
    homes: np.ndarray  # the cell of each of `rows`


def cells_for(creatures: int, size: float) -> Cells:
    count = 1 << max(8, int(4 * creatures / size**2).bit_length())
    widest = int(2 * REACH / size) + 2
    starts, lists = np.zeros(count + widest + 1, np.int32), np.zeros((3, creatures), np.int32)
    return Cells(size, count, int(math.sqrt(count)) | 1, starts, *lists)


@inlined
def index_of(cells: Cells, coordinate: float) -> int:
    return math.floor(coordinate * (1 / cells.size))


@inlined
def _cell(cells: Cells, column: int, strip: int) -> int:
    return (strip * cells.stride + column) & (cells.total - 1)


@inlined
def add(cells: Cells, place: int, row: int, x: float, z: float) -> None:
    cells.rows[place], cells.homes[place] = row, _cell(cells, index_of(cells, x), index_of(cells, z))


@inner
def sort(cells: Cells, added: int) -> None:
    starts, total = cells.starts, 0
    for cell in range(cells.total):
        starts[cell] = 0
    for place in range(added):
        starts[cells.homes[place]] += 1
    for cell in range(cells.total):
        total += starts[cell]
        starts[cell] = total
    for place in range(added):
        starts[cells.homes[place]] -= 1
        cells.members[starts[cells.homes[place]]] = cells.rows[place]
    for cell in range(cells.total, len(starts)):
        starts[cell] = added + starts[cell - cells.total]


@inlined
def strip_round(cells: Cells, strip: int, x: float, extent: float, dice: int) -> tuple[int, int]:
    """The range, for `member`, of those in one strip who may be within `extent` of x."""
    first_column = index_of(cells, x - extent)
    cell = _cell(cells, first_column, strip)
    first, end = cells.starts[cell], cells.starts[cell + index_of(cells, x + extent) - first_column + 1]
    if end - first <= STRIP_LIMIT:
        return first, end
    own = cell + index_of(cells, x) - first_column  # take those round a place in x's own column
    middle = cells.starts[own] + dice % (cells.starts[own + 1] - cells.starts[own] + 1)
    first = min(max(middle - STRIP_LIMIT // 2, first), end - STRIP_LIMIT)
    return first, first + STRIP_LIMIT


@inlined
def member(cells: Cells, index: int) -> int:
    added = cells.starts[cells.total]
    return cells.members[index if index < added else index - added]
