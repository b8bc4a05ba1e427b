"""Where steep triangles stand, so that baking casts its sideways rays only there."""

import numpy as np

from brodilka.core.arrays import Floats, Ints
from brodilka.nav.spot_table import SpotTable
from brodilka.nav.spots import CELL, MAX_ELBOW
from brodilka.physics.rays import WALKABLE, Rays

NARROW = 0.45  # metres; a steep triangle less wide than this may belong to a rail, a picket or a kerb


class Spans:
    """How low and how high some triangles reach near each column."""

    def __init__(self, triangles: Floats, margin: float, spot_table: SpotTable) -> None:
        low, high = triangles.min(axis=1), triangles.max(axis=1)
        self._first = np.ceil((low[:, ::2] - margin - spot_table.corner) / CELL - 0.5).astype(int)
        self._end = np.ceil((high[:, ::2] + margin - spot_table.corner) / CELL - 0.5).astype(int)
        self._bottom, self._top = low[:, 1], high[:, 1]

    def at(self, column_x: Ints, column_z: Ints) -> tuple[Floats, Floats]:
        """The lowest and highest point of the triangles near each of some neighbouring columns."""
        if not len(column_x):
            return np.empty(0), np.empty(0)
        corner = np.array([column_x.min(), column_z.min()])
        size = np.array([column_x.max(), column_z.max()]) + 1 - corner
        near = ((self._first < corner + size) & (self._end > corner)).all(axis=1)
        first, end = np.maximum(self._first[near] - corner, 0), self._end[near] - corner
        boxes = np.column_stack([first, end])
        spans = []
        for heights, sign in ((self._bottom[near], -1), (self._top[near], 1)):
            order = np.argsort(heights * sign)  # painted last, the most extreme one wins
            painted = np.full(size, -sign * np.inf)
            for (x, z, end_x, end_z), height in zip(
                boxes[order].tolist(), heights[order].tolist(), strict=True
            ):
                painted[x:end_x, z:end_z] = height
            spans.append(painted[column_x - corner[0], column_z - corner[1]])
        return spans[0], spans[1]


class Walls:
    def __init__(self, rays: Rays, spot_table: SpotTable) -> None:
        steep = rays.triangles[np.abs(rays.normals[:, 1]) < WALKABLE]
        edges = steep - np.roll(steep, 1, axis=1)
        twice_the_area = np.linalg.norm(np.cross(edges[:, 0], edges[:, 1]), axis=1)
        is_narrow = twice_the_area < NARROW * np.linalg.norm(edges, axis=2).max(axis=1)
        self.all, self.narrow = Spans(steep, MAX_ELBOW, spot_table), Spans(steep[is_narrow], CELL, spot_table)
