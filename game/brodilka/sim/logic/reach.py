"""From where the player lights a beacon or takes a pickup: near it, and in sight of it."""

import math

from brodilka.content.level.objects import Beacon, Pickup
from brodilka.core.arrays import Vector
from brodilka.physics.rays import Rays
from brodilka.physics.walker import EYE_HEIGHT

# In metres.
BEACON_REACH, PICKUP_REACH = 2.5, 1.4
SIGHT_HEIGHT = 0.85  # below the eye, so that no wall taller than the player is seen over


def is_within_reach(rays: Rays, feet: Vector, thing: Beacon | Pickup) -> bool:
    reach = BEACON_REACH if isinstance(thing, Beacon) else PICKUP_REACH
    return math.dist(feet, thing.position) <= reach and is_in_sight(rays, feet, foot_of(thing, rays))


def foot_of(thing: Beacon | Pickup, rays: Rays) -> Vector:
    """A beacon that is sunk in an altar or a slope shines out of the top."""
    x, y, z = thing.position
    if isinstance(thing, Beacon):
        top = float(rays.floor((x, y + EYE_HEIGHT, z), EYE_HEIGHT)[0])
        y = y if math.isnan(top) else top
    return x, y, z


def is_in_sight(rays: Rays, feet: Vector, foot: Vector) -> bool:
    x, y, z = foot
    return rays.hit((feet[0], feet[1] + EYE_HEIGHT, feet[2]), (x, y + SIGHT_HEIGHT, z))[0] == 1
