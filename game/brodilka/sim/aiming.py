"""What the player looks at."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from brodilka.ai.population.creatures import Creatures
from brodilka.ai.records.fields import NOBODY
from brodilka.core.arrays import Floats, Mask, Vector
from brodilka.core.compass import facing
from brodilka.physics.rays import Rays
from brodilka.sim.player import Player

LEEWAY = math.tan(math.radians(2.5))  # by which a look may miss
# In metres.
REACH = 32.0
OFF_THE_WALL = 0.4
DEEPEST = 12.0  # below the end of a look, that its spot may lie
MARK_HEIGHTS = 0.2, 0.6  # a key floats, and shows over a sill that hides its foot
PULL = 0.9  # a look that passes this near a plate or an item is at it


class Aim(NamedTuple):
    point: Vector | None  # on the ground; None for the sky or a void
    row: int  # the creature there, or NOBODY


def line_of_sight(player: Player) -> tuple[Floats, Floats]:
    """Their eye, and a unit step ahead of it."""
    (east, north), (up, level) = facing(player.heading), facing(player.pitch)
    return np.array(player.eye), np.array([east * level, up, north * level])


def aim(player: Player, creatures: Creatures, rays: Rays, marks: Sequence[Vector], among: Mask) -> Aim:
    """One of those creatures, or else one of the marks, or else a spot."""
    eye, ahead = line_of_sight(player)
    rows = np.array([row for row in creatures.near(player.point, REACH) if among[row]], int)
    heights = creatures.traits["height"][rows] * creatures.column("growth")[rows]
    middles = creatures.position[rows] + np.outer(heights, (0, 0.6, 0))
    if (at := _looked_at(rays, eye, ahead, middles, np.maximum(creatures.radius[rows], heights / 2))) >= 0:
        return Aim(_vector(creatures.position[rows[at]]), int(rows[at]))
    for height in MARK_HEIGHTS:
        raised = np.reshape(marks, (-1, 3)) + np.array([0, height, 0])
        if (at := _looked_at(rays, eye, ahead, raised, PULL)) >= 0:
            return Aim(marks[at], NOBODY)
    fraction, normal = rays.hit(player.eye, _vector(eye + ahead * REACH))
    end = eye + ahead * REACH * fraction + np.multiply(normal, OFF_THE_WALL) * (fraction < 1)
    floor = float(rays.floor(end, DEEPEST)[0])
    return Aim(None if math.isnan(floor) else (float(end[0]), floor, float(end[2])), NOBODY)


def _looked_at(rays: Rays, eye: Floats, ahead: Floats, points: Floats, radii: Floats | float) -> int:
    """Of the points in sight, the one that the look misses by the least angle; -1 if it misses all."""
    along = (points - eye) @ ahead
    miss = np.linalg.norm(points - eye - np.outer(along, ahead), axis=1)
    found = np.flatnonzero((along > 0) & (along <= REACH) & (miss <= radii + LEEWAY * along))
    for at in found[np.argsort(miss[found] / along[found], kind="stable")].tolist():
        if rays.hit(_vector(eye), _vector(points[at]))[0] == 1:
            return at
    return -1


def _vector(point: Floats) -> Vector:
    x, y, z = point.tolist()
    return x, y, z
