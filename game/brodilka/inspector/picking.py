"""Which creature a line from the camera points at."""

import numpy as np
from numpy.typing import ArrayLike

from brodilka.core.arrays import Floats
from brodilka.sim.world import World
from brodilka.view.panels.pen import Area

SLACK = 0.03  # radians by which the line may miss a body
MOST_TRIED = 16  # of those that it points at, best first


def middles(world: World) -> Floats:
    return world.creatures.position + world.creatures.traits["height"][:, None] * (0, 0.5, 0)


def creature_on_ray(world: World, origin: ArrayLike, direction: ArrayLike) -> int | None:
    """The nearest that it passes through, or else the one that it misses by least. Walls hide them."""
    creatures, eye, ahead = world.creatures, np.asarray(origin, float), np.asarray(direction, float)
    ahead = ahead / np.linalg.norm(ahead)
    offsets = middles(world) - eye
    along = offsets @ ahead
    bulk = np.maximum(creatures.radius, creatures.traits["height"] / 2)
    miss = np.maximum(np.linalg.norm(offsets - along[:, None] * ahead, axis=1) - bulk, 0)
    rows = np.flatnonzero((along > 0) & (miss <= SLACK * along) & ~creatures.gone)
    rows = rows[np.lexsort((along[rows], miss[rows] / along[rows]))][:MOST_TRIED]
    in_view = world.ground.rays.cast(np.tile(eye, (len(rows), 1)), eye + offsets[rows]) == 1
    return int(rows[in_view][0]) if in_view.any() else None


def nearest_creature(world: World) -> int | None:
    """To the player, among the living."""
    rows = np.flatnonzero(world.creatures.alive)
    distances = np.linalg.norm(world.creatures.position[rows] - world.player.position, axis=1)
    return int(rows[distances.argmin()]) if len(rows) else None


def ray_through(area: Area, to_clip: Floats, pixel: tuple[float, float]) -> tuple[Floats, Floats]:
    """The origin and direction of the camera's ray."""
    x, y = (np.subtract(pixel, area[:2]) / area[2:] * 2 - 1) * (1, -1)
    ends = np.array([[x, y, -1, 1], [x, y, 0.9, 1]]) @ np.linalg.inv(to_clip)
    near, beyond = ends[:, :3] / ends[:, 3:]
    return near, beyond - near
