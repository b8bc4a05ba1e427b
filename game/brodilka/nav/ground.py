"""All that a level's geometry gives the simulation. Worlds share it, and each forks it for its own doors."""

from copy import copy

import numpy as np

from brodilka.content.kit import Kit
from brodilka.content.level.objects import Door, Fire, Water
from brodilka.content.meshes.mesh import STONE, painted
from brodilka.core.arrays import Floats
from brodilka.nav.bake.doorways import Doorways
from brodilka.nav.leaves import Leaves
from brodilka.nav.paths import Paths
from brodilka.nav.walk_map import WalkMap
from brodilka.physics.rays import Rays

PADDLING_DEPTH = 0.15  # metres of water that creatures walk through


class Ground:
    def __init__(self, kit: Kit, origin: Floats | None = None, leaves: type[Leaves] = Leaves) -> None:
        """Given the `origin` of an earlier ground's rays, it bakes only the tiles in which the two differ."""
        doors, fixed = _doors_of(kit), Rays(kit.colliders(), origin)
        self.leaves = leaves(doors, Doorways(doors, fixed), fixed)
        self.rays = self.leaves.rays
        decks = [painted(deck.triangles, STONE, solid=True) for deck in self.leaves.doorways.decks]
        self._floors = Rays([*kit.colliders(), *decks], origin) if decks else fixed
        self.low, self.high = self._floors.low, self._floors.high
        self.waters = [thing for thing in kit.level.objects if isinstance(thing, Water)]
        self._fires = _fires_of(kit)
        self.walk_map = self.map_for_wading(PADDLING_DEPTH)
        self.paths = Paths(self.walk_map)

    def fork(self) -> "Ground":
        """The same ground and the same bake, with doors of its own that stand as the level starts."""
        if not self.leaves.doors:
            return self
        twin = copy(self)
        twin.leaves = type(self.leaves)(self.leaves.doors, self.leaves.doorways, self.rays)
        twin.rays, twin.walk_map = twin.leaves.rays, self.walk_map.with_leaves(twin.leaves)
        twin.paths = self.paths.on(twin.walk_map)
        return twin

    def is_of(self, kit: Kit) -> bool:
        """Whether that level has the very same solids, doors, water and fires."""
        triangles = np.concatenate([np.empty((0, 3, 3)), *(mesh.triangles for mesh in kit.colliders())])
        waters = [thing for thing in kit.level.objects if isinstance(thing, Water)]
        is_alike = (
            waters == self.waters and _fires_of(kit) == self._fires and _doors_of(kit) == self.leaves.doors
        )
        return is_alike and np.array_equal(triangles, self.rays.triangles)

    def map_for_wading(self, depth: float) -> WalkMap:
        """A new walk map, on which water no deeper than this is ground."""
        boxes = np.array([_corners(water) for water in self.waters], float).reshape(-1, 2, 3)
        boxes[:, :, 1] -= depth
        return WalkMap(self._floors, boxes, np.array(self._fires, float).reshape(-1, 4), self.leaves)

    def water_depth(self, x: float, y: float, z: float) -> float:
        """How far under water a point is; 0 on dry land."""
        depths = (
            top - y
            for (west, bottom, south), (east, top, north) in map(_corners, self.waters)
            if west <= x <= east and south <= z <= north and bottom < y < top
        )
        return max(depths, default=0.0)


def _doors_of(kit: Kit) -> list[Door]:
    return [thing for thing in kit.level.objects if isinstance(thing, Door)]


def _fires_of(kit: Kit) -> list[tuple[float, ...]]:
    return [(*thing.position, thing.radius) for thing in kit.level.objects if isinstance(thing, Fire)]


def _corners(water: Water) -> tuple[tuple[float, float, float], tuple[float, float, float]]:
    (x, surface, z), (width, length) = water.position, water.size
    return (x - width / 2, surface - water.depth, z - length / 2), (x + width / 2, surface, z + length / 2)
