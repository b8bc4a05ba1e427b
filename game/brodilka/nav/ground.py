"""All that a level's geometry gives the simulation. It never changes, so worlds can share one."""

import numpy as np

from brodilka.content.kit import Kit
from brodilka.content.level.objects import Fire, Water
from brodilka.nav.paths import Paths
from brodilka.nav.walk_map import WalkMap
from brodilka.physics.rays import Rays

PADDLING_DEPTH = 0.15  # metres of water that creatures walk through


class Ground:
    def __init__(self, kit: Kit) -> None:
        self.rays = Rays(kit.colliders())
        self.low, self.high = self.rays.low, self.rays.high
        self.waters = [thing for thing in kit.level.objects if isinstance(thing, Water)]
        self._fires = _fires_of(kit)
        self.walk_map = self.map_for_wading(PADDLING_DEPTH)
        self.paths = Paths(self.walk_map)

    def is_of(self, kit: Kit) -> bool:
        """Whether that level has the very same solids, water and fires."""
        triangles = np.concatenate([np.empty((0, 3, 3)), *(mesh.triangles for mesh in kit.colliders())])
        waters = [thing for thing in kit.level.objects if isinstance(thing, Water)]
        is_alike = waters == self.waters and _fires_of(kit) == self._fires
        return is_alike and np.array_equal(triangles, self.rays.triangles)

    def map_for_wading(self, depth: float) -> WalkMap:
        """A new walk map, on which water no deeper than this is ground."""
        boxes = np.array([_corners(water) for water in self.waters], float).reshape(-1, 2, 3)
        boxes[:, :, 1] -= depth
        return WalkMap(self.rays, boxes, np.array(self._fires, float).reshape(-1, 4))

    def water_depth(self, x: float, y: float, z: float) -> float:
        """How far under water a point is; 0 on dry land."""
        depths = (
            top - y
            for (west, bottom, south), (east, top, north) in map(_corners, self.waters)
            if west <= x <= east and south <= z <= north and bottom < y < top
        )
        return max(depths, default=0.0)


def _fires_of(kit: Kit) -> list[tuple[float, ...]]:
    return [(*thing.position, thing.radius) for thing in kit.level.objects if isinstance(thing, Fire)]


def _corners(water: Water) -> tuple[tuple[float, float, float], tuple[float, float, float]]:
    (x, surface, z), (width, length) = water.position, water.size
    return (x - width / 2, surface - water.depth, z - length / 2), (x + width / 2, surface, z + length / 2)
