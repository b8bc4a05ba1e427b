"""Which triangles the middle of each column passes through, so that each ray can be aimed at one floor."""

from typing import NamedTuple

import numpy as np

from brodilka.core.arrays import Floats, Ints
from brodilka.nav.bake.area import Area, Columns, spread
from brodilka.nav.spots import UNITS


class Overlaps(NamedTuple):
    """Pairs of a triangle and a cell that it covers some of."""

    triangle: Ints
    cell: Ints
    inward: Floats  # (3, n) how far inside each of the triangle's edges the cell's middle is, to some scale
    rates: Floats  # (2, 3, triangles) how that grows along X and Z


class Crossings(NamedTuple):
    column: Ints
    triangle: Ints
    y: Floats


def find_overlaps(area: Area, columns: Columns) -> Overlaps:
    side, first = (1 << columns.shift) / UNITS, columns.first / UNITS
    corners = area.triangles.transpose(2, 1, 0)[::2] - first
    low = np.clip(corners.min(axis=1) // side, 0, columns.cells).astype(int)
    spans = np.clip(corners.max(axis=1) // side + 1, 0, columns.cells).astype(int) - low
    triangle, index = spread(spans[0] * spans[1] * (np.abs(area.normals[:, 1]) > 1e-7))
    cell_z, cell_x = np.divmod(index, spans[0][triangle])
    cell_x, cell_z = cell_x + low[0][triangle], cell_z + low[1][triangle]

    runs = (corners[:, [1, 2, 0]] - corners) * np.sign(area.normals[:, 1])
    rates = np.stack([runs[1], -runs[0]])
    offsets = ((side / 2 - corners) * rates).sum(axis=0)
    inward = offsets.take(triangle, axis=1)  # four times as fast as [:, triangle]
    inward += rates[0].take(triangle, axis=1) * (cell_x * side)
    inward += rates[1].take(triangle, axis=1) * (cell_z * side)
    least = np.abs(rates).sum(axis=0) * (-side / 2)
    touches = np.flatnonzero((inward >= least.take(triangle, axis=1)).all(axis=0))
    cell = cell_z * columns.cells + cell_x
    return Overlaps(triangle[touches], cell[touches], inward.take(touches, axis=1), rates)


def find_crossings(area: Area, columns: Columns, overlaps: Overlaps) -> Crossings:
    is_cut = columns.is_cut[overlaps.cell]
    whole, cut = np.flatnonzero(~is_cut & (overlaps.inward >= 0).all(axis=0)), np.flatnonzero(is_cut)
    steps = (np.arange(columns.cuts) - (columns.cuts - 1) / 2) * (1 << columns.fine_shift) / UNITS
    east, north = np.tile(steps, columns.cuts), steps.repeat(columns.cuts)
    rates = overlaps.rates.take(overlaps.triangle[cut], axis=2)
    inward = overlaps.inward.take(cut, axis=1) + rates[0] * east[:, None, None]
    inward += rates[1] * north[:, None, None]
    pair, part = np.nonzero((inward >= 0).all(axis=1).T)
    pairs = np.concatenate([whole, cut[pair]])
    column, triangle = columns.starts[overlaps.cell[pairs]], overlaps.triangle[pairs]
    column[len(whole) :] += part

    (x, z), (slope_x, slope_z) = columns.centres(column), slopes_of(area)
    at_x, at_y, at_z = area.triangles[:, 0].T
    level = at_y - slope_x * at_x - slope_z * at_z
    return Crossings(column, triangle, level[triangle] + slope_x[triangle] * x + slope_z[triangle] * z)


def slopes_of(area: Area) -> Floats:
    """Each triangle's rise in a metre along X and Z: (2, n)."""
    up = area.normals[:, 1]
    return -area.normals.T[::2] / np.where(up == 0, 1, up)
