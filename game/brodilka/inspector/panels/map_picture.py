"""A picture of the level from above, made with the same rays that the creatures use."""

import numpy as np
from numpy.typing import NDArray

from brodilka.content.meshes.mesh import rgb
from brodilka.core.arrays import Floats
from brodilka.sim.world import World
from brodilka.view.panels.theme import SHADE

PIXELS = 192  # along a side
LIGHT = np.array([-0.5, 0.7, 0.5])
WATER = "#3f7fa6"
BRIGHTNESS, COLORFULNESS = 0.5, 0.45  # the creatures must stand out


class MapPicture:
    def __init__(self, world: World) -> None:
        self._ground = world.ground
        colors = (mesh.colors.mean(axis=1) for mesh in world.kit.colliders())
        self._colors = np.concatenate([np.empty((0, 3)), *colors])

    def picture(self, centre: Floats, side: float) -> NDArray[np.uint8]:
        """Red, green and blue, with +Z in the top row."""
        ground, steps = self._ground, ((np.arange(PIXELS) + 0.5) / PIXELS - 0.5) * side
        x, z = (axis.ravel() for axis in np.meshgrid(centre[0] + steps, centre[1] - steps))
        top, bottom = ground.high[1] + 1, ground.low[1] - 1
        starts, ends = (np.column_stack([x, np.full_like(x, y), z]) for y in (top, bottom))
        fractions, triangles = ground.rays.hits(starts, ends)
        heights, found = top + fractions * (bottom - top), triangles >= 0
        colors = np.tile(rgb(SHADE), (len(x), 1))
        if found.any():
            own, normals = self._colors[triangles[found]], ground.rays.normals[triangles[found]]
            own = own * COLORFULNESS + own.mean(axis=1, keepdims=True) * (1 - COLORFULNESS)
            sunlit = np.clip(normals * np.sign(normals[:, 1:2]) @ LIGHT, 0, 1)
            # Flat tops all catch the same light, so higher ground is paler too.
            raised = np.tanh((heights[found] - np.median(heights[found])) / 3)
            colors[found] = own * (BRIGHTNESS * (0.5 + 0.7 * sunlit + 0.3 * raised))[:, None]
        for water in ground.waters:
            from_middle = np.abs(np.column_stack([x, z]) - water.position[::2])
            within = (from_middle <= np.divide(water.size, 2)).all(axis=1)
            colors[within & (heights < water.position[1])] = rgb(WATER) * BRIGHTNESS
        return (colors.clip(0, 1) * 255).astype(np.uint8).reshape(PIXELS, PIXELS, 3)
