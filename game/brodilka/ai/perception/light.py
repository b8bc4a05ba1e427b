"""How dark it is where each body stands, by the sky, the lamps and the creatures that glow."""

import math
from typing import Any, NamedTuple

import numpy as np

from brodilka.ai.perception.nearest import keep_nearest
from brodilka.ai.perception.sight import distance_to
from brodilka.ai.records.crowd import Crowd
from brodilka.core.arrays import Ints
from brodilka.core.kernels import inlined, inner, steady_kernel
from brodilka.core.tables import Table

MIDDLE = 0.8  # metres above the feet, where the light on a body is taken
FULLY_LIT = 0.5  # of a glow's reach


class Lit:
    """The light grid's place, and the weather."""

    low_x: float
    low_y: float
    low_z: float
    side: float
    width: int  # cubes
    height: int
    depth: int
    brightness: float
    hour: float
    nighttime: float
    fog_loss: float


class LightGrid(NamedTuple):
    now: Table[Lit]
    sky: np.ndarray  # a byte for each cube
    lamps: np.ndarray


@inlined
def _cube(metres: float, side: float, count: int) -> int:
    return min(max(math.floor(metres / side), 0), count - 1)


@inner
def darkness_at(light: LightGrid, x: float, y: float, z: float) -> float:
    """0 in daylight or by a lamp, and 1 where there is no light at all."""
    now = light.now[0]
    level = _cube(y + max(MIDDLE, now.side) - now.low_y, now.side, now.height)
    cube = (_cube(x - now.low_x, now.side, now.width) * now.height + level) * now.depth
    cube += _cube(z - now.low_z, now.side, now.depth)
    return max(1 - (light.sky[cube] * now.brightness + light.lamps[cube]) / 255, 0.0)


@steady_kernel
def nearest_glowing(
    crowd: Crowd, glowing: Ints, x: float, y: float, z: float, rows: Any, distances: Any
) -> int:
    """Fills `rows` with the living among them who are nearest to a point. Returns how many."""
    count = 0
    for row in glowing:
        if crowd.bodies[row].alive:
            count = keep_nearest(rows, distances, count, row, distance_to(crowd.bodies[row], x, y, z))
    return count


@steady_kernel
def shine(
    crowd: Crowd,
    light: LightGrid,
    dark_losses: np.ndarray,
    glowing: Ints,
    rows: Ints,
    x: float,
    y: float,
    z: float,
) -> float:
    """Tells those rows of the light. Returns the darkness at a point."""
    now = light.now[0]
    for row in rows:
        body, facts, memory = crowd.bodies[row], crowd.facts[row], crowd.memories[row]
        body.darkness = facts.darkness = _darkness_among(crowd, light, glowing, body.x, body.y, body.z)
        facts.time_of_day, facts.nighttime = now.hour, now.nighttime
        memory.dark_loss, memory.fog_loss = dark_losses[body.species], now.fog_loss
    return _darkness_among(crowd, light, glowing, x, y, z)


@inlined
def _darkness_among(crowd: Crowd, light: LightGrid, glowing: Ints, x: float, y: float, z: float) -> float:
    darkness = darkness_at(light, x, y, z)
    for index in range(len(glowing) if darkness > 0 else 0):
        row = glowing[index]
        reach = crowd.facts[row].glow
        if abs(crowd.bodies[row].x - x) < reach:
            share = distance_to(crowd.bodies[row], x, y, z) / reach
            darkness = min(darkness, max((share - FULLY_LIT) / (1 - FULLY_LIT), 0.0))
    return darkness
