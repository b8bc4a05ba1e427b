"""Proves from the triangles alone that a goal is too far from all that the player can get to.

It credits the player with more than they can do, so it proves only wide gaps and high cliffs. But its cost
does not depend on a level's area, as a search's does.
"""

import numpy as np
from scipy.sparse.csgraph import connected_components

from brodilka.core.arrays import Floats, Mask
from brodilka.lab.walk_graph import link_matrix
from brodilka.lab.wayfinding.goals import Goal
from brodilka.lab.wayfinding.jumps import HIGHEST_JUMP, jump_range
from brodilka.physics.rays import Rays

SHEER = 0.05  # the upward part of a normal, below which a face gives no footing even in a gully
FIXED_DIRECTIONS, LONGEST_EDGES = 8, 16
MAX_COMPARISONS = 2_000_000  # pairs of patches; past this nothing is proved


class Separation:
    """A patch is joined floor triangles, known by its extent in height and along a few directions."""

    def __init__(self, rays: Rays, start: Floats) -> None:
        upward = np.where(rays.solids >= 0, rays.normals[:, 1], np.abs(rays.normals[:, 1]))
        floors = rays.triangles[upward > SHEER]
        self._axes = _axes(floors)
        self._low, self._high = _patch_extents(floors, self._axes)
        self._reached = self._flood(self._axes @ start)

    def cuts_off(self, goal: Goal) -> bool:
        point = self._axes @ goal.point
        margin = np.full(len(point), goal.radius)
        margin[0] += goal.rise
        low, high = self._low[self._reached], self._high[self._reached]
        return not _in_range(low, high, point - margin, point + margin).any()

    def _flood(self, start: Floats) -> Mask:
        low, high = self._low, self._high
        reached = _in_range(start, start, low, high)
        fresh, comparisons = np.flatnonzero(reached), 0
        while len(fresh):
            is_near = _in_range(low[fresh].min(axis=0), high[fresh].max(axis=0), low, high)
            left, before = np.flatnonzero(is_near & ~reached), reached.copy()
            for patch in fresh[np.argsort((low - high)[fresh].sum(axis=1))]:  # the largest first
                if not len(left):
                    break
                reached[left] = _in_range(low[patch], high[patch], low[left], high[left])
                comparisons += len(left)
                left = left[~reached[left]]
                if comparisons > MAX_COMPARISONS:
                    return np.ones(len(low), bool)
            fresh, comparisons = np.flatnonzero(reached & ~before), comparisons + len(low)
        return reached


def _in_range(low: Floats, high: Floats, other_low: Floats, other_high: Floats) -> Mask:
    gap = np.maximum(other_low - high, low - other_high)[..., 1:].max(axis=-1)
    rise = other_low[..., 0] - high[..., 0]
    return (rise <= HIGHEST_JUMP) & (gap <= jump_range(rise))


def _axes(floors: Floats) -> Floats:
    """Up, and then level directions: some fixed, and some across the longest edges, as of a chasm."""
    edges = (floors - np.roll(floors, 1, axis=1)).reshape(-1, 3)
    x, _, z = edges[np.argsort(-np.hypot(edges[:, 0], edges[:, 2]))[:LONGEST_EDGES]].T
    angles = np.concatenate([np.arange(FIXED_DIRECTIONS) * np.pi / FIXED_DIRECTIONS, np.arctan2(x, -z)])
    return np.vstack([(0, 1, 0), np.column_stack([np.cos(angles), np.zeros(len(angles)), np.sin(angles)])])


def _patch_extents(floors: Floats, axes: Floats) -> tuple[Floats, Floats]:
    points = np.ascontiguousarray(floors.reshape(-1, 3))
    _, first, corners = np.unique(points.view("V24").ravel(), return_index=True, return_inverse=True)
    edges = link_matrix(len(first), corners, np.roll(corners.reshape(-1, 3), 1, axis=1).ravel())
    patches = connected_components(edges, directed=False)[1]
    order = np.argsort(patches)
    along, begins = points[first[order]] @ axes.T, np.flatnonzero(np.diff(patches[order], prepend=-1))
    return np.minimum.reduceat(along, begins), np.maximum.reduceat(along, begins)
