"""Picks out of a whole level what bears on one tile."""

from collections import defaultdict
from itertools import product

import numpy as np

from brodilka.core.arrays import Floats, Ints
from brodilka.nav.bake.area import MARGINS, Area
from brodilka.nav.bake.doorways import Doorways
from brodilka.nav.spots import SKEW_X, SKEW_Z, TILE
from brodilka.physics.rays import Rays

BIN = TILE / 2  # metres; a triangle no larger than this is found by the bin of its lowest corner
FIRE_REACH = 2.0  # margins; a body keeps farther from a fire than from a wall


class Scenery:
    def __init__(self, rays: Rays, waters: Floats, fires: Floats, doorways: Doorways) -> None:
        self._doorways = doorways
        self._rays, self._waters, self._fires = rays, waters, fires
        self._low, self._high = rays.triangles.min(axis=1)[:, ::2], rays.triangles.max(axis=1)[:, ::2]
        has_area, is_small = rays.normals.any(axis=1), (self._high - self._low).max(axis=1) <= BIN
        self._large, small = np.flatnonzero(has_area & ~is_small), np.flatnonzero(has_area & is_small)
        bins = np.floor(self._low[small] / BIN) @ (1, 1j)
        order = np.argsort(bins, kind="stable")
        names, firsts = np.unique(bins[order], return_index=True)
        self._bins: dict[complex, Ints] = defaultdict(
            lambda: small[:0], zip(names.tolist(), np.split(small[order], firsts[1:]), strict=False)
        )

    def area_round(self, layer: int, tile_x: int, tile_z: int) -> Area:
        margin, rays = MARGINS[layer], self._rays
        corner = np.array([tile_x * TILE + SKEW_X - margin, 0, tile_z * TILE + SKEW_Z - margin])
        low, high = corner[::2], corner[::2] + TILE + 2 * margin
        bins = product(*map(range, (low // BIN - 1).astype(int), (high // BIN + 1).astype(int)))
        near = np.concatenate([self._large, *(self._bins[complex(*place)] for place in bins)])
        near = np.sort(near[((self._low[near] <= high) & (self._high[near] >= low)).all(axis=1)])
        waters, fires = self._waters, self._fires
        reach = fires[:, 3:] + FIRE_REACH * margin
        waters = waters[((waters[:, 0, ::2] <= high) & (waters[:, 1, ::2] >= low)).all(axis=1)]
        fires = fires[((fires[:, :3:2] - reach <= high) & (fires[:, :3:2] + reach >= low)).all(axis=1)]
        return Area(
            layer,
            corner,
            rays.triangles[near] - corner,
            rays.normals[near],
            rays.solids[near] >= 0,
            waters - corner,
            fires - np.append(corner, 0),
            self._doorways.outlines_between(low, high)[:, :6] - (*low, 0, 0, 0, 0),
        )
