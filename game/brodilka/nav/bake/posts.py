"""Walls and the rims of floors as rows of thin upright posts, so that no bar or corner slips between rays."""

from typing import NamedTuple

import numpy as np

from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.nav.bake.area import Area, spread
from brodilka.nav.spots import FINE_SHIFTS, UNITS

WELD = 1e-4  # metres; corners nearer than this are one
_SCRAMBLE = np.array([0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0x165667B19E3779F9], np.uint64)


class Posts(NamedTuple):
    x: Floats
    z: Floats
    low: Floats
    high: Floats

    def units(self) -> tuple[Ints, Ints]:
        return (self.x * UNITS).astype(int), (self.z * UNITS).astype(int)


def find_posts(area: Area, is_steep: Mask, is_wall: Mask) -> Posts:
    """`is_wall` picks the steep triangles that need posts."""
    spacing = (1 << FINE_SHIFTS[area.layer]) / UNITS / 2
    slices = _slices(area.triangles[is_wall], area.normals[is_wall], area.side, spacing)
    starts, ends = np.concatenate([slices, _rims(area.triangles, area.normals, is_steep)], axis=2)
    runs = ends - starts

    # Clip each line to the area, and cut it into pieces.
    first, last = np.zeros(starts.shape[1]), np.ones(starts.shape[1])
    for axis in (0, 2):
        run = np.where(np.abs(runs[axis]) < 1e-12, 1e-12, runs[axis])
        enters, leaves = (1e-6 - starts[axis]) / run, (area.side - 1e-6 - starts[axis]) / run
        first = np.maximum(first, np.minimum(enters, leaves))
        last = np.minimum(last, np.maximum(enters, leaves))
    within = np.maximum(last - first, 0)
    counts = (np.hypot(runs[0], runs[2]) * within / spacing + 1).astype(int) * (within > 0)
    line, piece = spread(counts)
    share = (within / np.maximum(counts, 1))[line]
    middle = first[line] + (piece + 0.5) * share
    x, y, z = (starts[axis][line] + runs[axis][line] * middle for axis in range(3))
    half = np.abs(runs[1][line]) * share / 2
    return Posts(x, z, y - half, y + half)


def _slices(triangles: Floats, normals: Floats, side: float, spacing: float) -> Floats:
    """Lines that run straight down each triangle, from one side of it to the other: (2, 3, n)."""
    strike = np.column_stack([normals[:, 2], -normals[:, 0]])
    strike /= np.linalg.norm(strike, axis=1, keepdims=True)
    along = np.einsum("nci,ni->nc", triangles[:, :, ::2] - side / 2, strike)
    order = np.argsort(along, axis=1, kind="stable")
    along = np.take_along_axis(along, order, axis=1).T
    corners = np.take_along_axis(triangles, order[:, :, None], axis=1).transpose(1, 2, 0)
    within = np.abs(strike).sum(axis=1) * side / 2
    first, last = np.maximum(along[0] + 1e-6, -within), np.minimum(along[2] - 1e-6, within)
    counts = ((last - first) / spacing + 2).astype(int) * (last > first)
    owner, index = spread(counts)
    at = first[owner] + index * ((last - first) / np.maximum(counts - 1, 1))[owner]

    # One end is on the long edge, and the other on one of the two short edges.
    froms, tos = [0, 0, 1], [2, 1, 2]
    rates = (corners[tos] - corners[froms]) / np.maximum(along[tos] - along[froms], 1e-12)[:, None]
    origins, rates = np.concatenate(corners[froms], axis=1), np.concatenate(rates, axis=1)
    edges = np.stack([owner, owner + len(triangles) * (1 + (at >= along[1][owner]))])
    past = at - along[froms].ravel()[edges]
    return np.stack([origins.take(edges[end], 1) + rates.take(edges[end], 1) * past[end] for end in range(2)])


def _rims(triangles: Floats, normals: Floats, is_steep: Mask) -> Floats:
    """The edges where a level triangle has no other beyond it, and no wall: (2, 3, n)."""
    keys = np.rint(triangles / WELD).astype(np.int64).view(np.uint64) @ _SCRAMBLE
    after = keys[:, [1, 2, 0]]
    edge = np.unique(np.minimum(keys, after) * _SCRAMBLE[0] + np.maximum(keys, after), return_inverse=True)[1]
    turns = np.where(keys < after, 1, -1) * (np.sign(normals[:, 1]) * ~is_steep)[:, None]
    edge = edge.ravel()
    is_rim = (np.bincount(edge, turns.ravel()) != 0) & (np.bincount(edge, is_steep.repeat(3)) == 0)
    owner, corner = np.divmod(np.flatnonzero(is_rim[edge]), 3)
    return np.stack([triangles[owner, corner].T, triangles[owner, (corner + 1) % 3].T])
