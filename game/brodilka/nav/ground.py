"""All that a level's geometry gives the simulation. It never changes, so worlds can share one."""

from typing import Any

import numpy as np

from brodilka.content.kit import Kit
from brodilka.content.level.objects import Water
from brodilka.core.arrays import Floats, Mask
from brodilka.nav.paths import Paths
from brodilka.nav.walk_map import WalkMap
from brodilka.physics.rays import Rays

PADDLING_DEPTH = 0.15  # metres of water that creatures walk through


class Ground:
    def __init__(self, kit: Kit) -> None:
        self.rays = Rays(kit.colliders())
        self.low, self.high = self.rays.low, self.rays.high
        self.waters = [thing for thing in kit.level.objects if isinstance(thing, Water)]
        self.walk_map = WalkMap(self.rays, self._is_flooded)
        self.paths = Paths(self.walk_map)

    def is_of(self, kit: Kit) -> bool:
        """Whether that level has the very same solids and water."""
        triangles = np.concatenate([np.empty((0, 3, 3)), *(mesh.triangles for mesh in kit.colliders())])
        waters = [thing for thing in kit.level.objects if isinstance(thing, Water)]
        return waters == self.waters and np.array_equal(triangles, self.rays.triangles)

    def water_depth(self, x: float, y: float, z: float) -> float:
        """How far under water a point is; 0 on dry land."""
        return max((water.position[1] - y for water in self.waters if _holds(water, x, y, z)), default=0.0)

    def _is_flooded(self, points: Floats) -> Mask:
        flooded = np.zeros(len(points), bool)
        for water in self.waters:
            flooded |= _holds(water, points[:, 0], points[:, 1] + PADDLING_DEPTH, points[:, 2])
        return flooded


def _holds(water: Water, x: Any, y: Any, z: Any) -> Any:
    """For one point or for arrays of them."""
    (centre_x, surface, centre_z), (width, length) = water.position, water.size
    above_it = (abs(x - centre_x) <= width / 2) & (abs(z - centre_z) <= length / 2)
    return above_it & (y < surface) & (y > surface - water.depth)
