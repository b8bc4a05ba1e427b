"""Where the player has to stand."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from brodilka.content.level.objects import Beacon, Fire, Item, Level, Lever, Pickup, Plate, Zone
from brodilka.core.arrays import Floats, Ints, Mask, Vector
from brodilka.lab.wayfinding.keys import JUMP_HEIGHT
from brodilka.physics.rays import Rays
from brodilka.physics.walker import HEIGHT
from brodilka.sim.logic.reach import BEACON_REACH, PICKUP_REACH, foot_of, is_in_sight, is_within_reach
from brodilka.sim.logic.regions import LEVER_REACH, ON_A_PLATE, Regions

NARROWEST = 0.8  # metres; a thinner zone could lie between the places that a search tries


class Goal(NamedTuple):
    """Reached when the feet are within `radius` of the point, or would be if raised by up to `rise`."""

    point: Vector
    radius: float
    rise: float = 0.0
    accepts: Callable[[Floats], Mask] | None = None  # a further test, of (n, 3) feet

    def holds(self, feet: Floats) -> Mask:
        offsets = np.subtract(self.point, feet, dtype=float)
        offsets[..., 1] -= offsets[..., 1].clip(0, self.rise)
        holds = np.asarray(np.linalg.norm(offsets, axis=-1) <= self.radius)
        if self.accepts and holds.any():
            holds[holds] = self.accepts(feet[holds])
        return holds

    def among(self, points: Floats) -> Ints:
        """The indices of those at which it holds, when most are far off."""
        (x, _, z), radius = self.point, self.radius
        near = np.flatnonzero(np.abs(points[:, 0] - x) <= radius)
        near = near[np.abs(points[near, 2] - z) <= radius]
        return near[self.holds(points[near])]


def beacon_goal(beacon: Beacon, rays: Rays, fires: Sequence[Fire]) -> Goal:
    """It is not lit by a player who is being hurt."""
    is_seen = _each(partial(is_in_sight, rays, foot=foot_of(beacon, rays)))
    return Goal(beacon.position, BEACON_REACH, accepts=lambda feet: is_seen(feet) & ~burns(fires, feet))


def pickup_goal(pickup: Pickup, rays: Rays) -> Goal:
    """It may be snatched in a jump, as high as the ceiling allows."""

    def accepts(feet: Vector) -> bool:
        x, y, z = feet
        jump = rays.hit((x, y + HEIGHT, z), (x, y + HEIGHT + JUMP_HEIGHT, z))[0] * JUMP_HEIGHT
        heights = [(x, y + share * jump, z) for share in (0, 0.25, 0.5, 0.75, 1)]
        return any(is_within_reach(rays, at, pickup) for at in heights)

    return Goal(pickup.position, PICKUP_REACH, JUMP_HEIGHT, _each(accepts))


def goal_of(level: Level, index: int, rays: Rays) -> Goal:
    """Of a beacon, a pickup, an item, a lever, a plate or a zone."""
    thing: Any = level.objects[index]
    if isinstance(thing, Beacon):
        return beacon_goal(thing, rays, fires_of(level))
    if isinstance(thing, Pickup):
        return pickup_goal(thing, rays)
    if isinstance(thing, Lever | Item):
        reach = LEVER_REACH if isinstance(thing, Lever) else PICKUP_REACH
        return Goal(thing.position, reach, HEIGHT, _each(partial(is_in_sight, rays, foot=thing.position)))
    if isinstance(thing, Plate):
        return Goal(thing.position, max(thing.radius, NARROWEST / 2), ON_A_PLATE)
    zone: Zone = replace(thing, size=tuple(max(side, NARROWEST) for side in thing.size))
    regions, height = Regions(replace(level, objects=(zone,))), HEIGHT + JUMP_HEIGHT

    def accepts(feet: Floats) -> Mask:
        guests = np.column_stack([feet, np.full(len(feet), height)])
        return np.bincount(regions.visits(guests).bodies, minlength=len(feet)) > 0

    return Goal(zone.position, float(np.linalg.norm(zone.size)) / 2, height, accepts)


def _each(test: Callable[[Vector], bool]) -> Callable[[Floats], Mask]:
    return lambda feet: np.array([test((x, y, z)) for x, y, z in feet.tolist()], bool)


def fires_of(level: Level) -> list[Fire]:
    return [thing for thing in level.objects if isinstance(thing, Fire)]


def burns(fires: Sequence[Fire], feet: Floats, margin: float = 0) -> Mask:
    burning = np.zeros(feet.shape[:-1], bool)
    for fire in fires:
        burning |= np.linalg.norm(feet - fire.position, axis=-1) < fire.radius + margin
    return burning
