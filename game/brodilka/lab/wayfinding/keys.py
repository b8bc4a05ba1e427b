"""The keys that take the player's body to a point, and a trial of them on a body that is not in the game."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from brodilka.core.clock import TICK, TICKS_PER_SECOND
from brodilka.nav.ground import Ground
from brodilka.physics.rays import WALKABLE, Rays
from brodilka.physics.walker import AIR_ACCELERATION, GRAVITY, JUMP_SPEED, RUN_SPEED, STEP, Walker
from brodilka.sim.player import WADING_DEPTH

ARRIVED = 0.35  # metres from a point, seen from above
WALL_AHEAD, BRINK_AHEAD = 0.9, 0.1  # metres; a jump starts this far before each
JUMP_HEIGHT = JUMP_SPEED * (JUMP_SPEED / GRAVITY - TICK) / 2  # metres
BRAKING = 0.8 * AIR_ACCELERATION
JUMP_TICKS = 4 * TICKS_PER_SECOND


class Keys(NamedTuple):
    heading: float  # degrees
    speed: float  # m/s
    jump: bool = False
    must_run: bool = False  # a jump falls short at a walk


def steer(rays: Rays, body: Walker, target: Sequence[float], *, may_jump: bool, stop: bool) -> Keys:
    """With `stop` it slows so as to end on the point, in the air too."""
    x, z = target[0] - body.x, target[2] - body.z
    distance = max(math.hypot(x, z), 1e-9)
    speed = min(RUN_SPEED, math.sqrt(2 * BRAKING * distance), distance / (3 * TICK)) if stop else RUN_SPEED
    jump = may_jump and body.grounded and _is_time_to_jump(rays, body, x / distance, z / distance)
    return Keys(math.degrees(math.atan2(x, z)), speed, jump, may_jump)


def press(rays: Rays, body: Walker, keys: Keys) -> None:
    if keys.jump:
        body.jump()
    angle = math.radians(keys.heading)
    body.move(rays, math.sin(angle) * keys.speed, math.cos(angle) * keys.speed)


def has_arrived(body: Walker, target: Sequence[float]) -> bool:
    return math.hypot(target[0] - body.x, target[2] - body.z) < ARRIVED and abs(target[1] - body.y) < STEP


def has_sunk(ground: Ground, body: Walker) -> bool:
    return body.y < ground.low[1] - 1 or ground.water_depth(body.x, body.y, body.z) > WADING_DEPTH


def can_jump(ground: Ground, start: Sequence[float], end: Sequence[float]) -> bool:
    body, stalled = Walker(start[0], start[1], start[2], grounded=True), 0
    for _ in range(JUMP_TICKS):
        before = body.x, body.y, body.z
        press(ground.rays, body, steer(ground.rays, body, end, may_jump=True, stop=True))
        if body.grounded and has_arrived(body, end):
            return True
        stalled += math.dist(before, (body.x, body.y, body.z)) < 0.02
        if stalled > 5 or has_sunk(ground, body) or (body.y < end[1] - 1 and body.y < start[1] - STEP):
            break
    return False


def is_brink_ahead(rays: Rays, body: Walker, x: float, z: float, ahead: float) -> bool:
    """`x` and `z` are a unit direction."""
    probe_x, probe_z = body.x + x * ahead, body.z + z * ahead
    top, bottom = body.y + STEP + ahead, body.y - STEP - ahead
    return rays.hit((probe_x, top, probe_z), (probe_x, bottom, probe_z))[0] == 1


def _is_time_to_jump(rays: Rays, body: Walker, x: float, z: float) -> bool:
    shin = body.y + STEP
    ahead = body.x + x * WALL_AHEAD, shin, body.z + z * WALL_AHEAD
    fraction, normal = rays.hit((body.x, shin, body.z), ahead)
    return (fraction < 1 and normal[1] < WALKABLE) or is_brink_ahead(rays, body, x, z, BRINK_AHEAD)
