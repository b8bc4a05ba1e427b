"""Tries to get the player's real body out of a place, by ways too small or too odd for the walk map."""

import heapq
import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from brodilka.core.arrays import Floats, Vector
from brodilka.lab.wayfinding.keys import JUMP_TICKS, Keys, has_sunk, is_brink_ahead, press
from brodilka.nav.ground import Ground
from brodilka.physics.walker import HEIGHT, RUN_SPEED, STEP, WALK_SPEED, Walker

HEADINGS = range(0, 360, 45)
STRIDE_TICKS = 7
OPEN_AHEAD = 1.5  # metres; with this much clear ground ahead, a move from the map stays on it
SAME_PLACE = 0.3  # metres


def landings(ground: Ground, starts: Floats, is_known: Callable[[Vector], bool]) -> Iterator[Vector | None]:
    """Where each trial move ends; None for the void or deep water. New ground is tried first."""
    queue: list[tuple[float, Vector]] = [(rank, (x, y, z)) for rank, (x, y, z) in enumerate(starts.tolist())]
    seen: set[tuple[int, ...]] = set()
    while queue:
        rank, point = heapq.heappop(queue)
        for end in moves_from(ground, Walker(*point, grounded=True), skip_open_ground=rank >= 0):
            if end is not None:
                if (place := tuple(round(it / SAME_PLACE) for it in end)) not in seen and not is_known(end):
                    heapq.heappush(queue, (-1 - math.dist(end, starts[0]), end))
                seen.add(place)
            yield end


def moves_from(ground: Ground, start: Walker, *, skip_open_ground: bool = False) -> Iterator[Vector | None]:
    """Each way: a stride, a short jump and a long one."""
    for heading in HEADINGS:
        if not (skip_open_ground and _is_open_ahead(ground, start, heading)):
            for speed, jump in (WALK_SPEED, False), (WALK_SPEED / 2, True), (RUN_SPEED, True):
                yield _end_of(ground, replace(start), Keys(heading, speed, jump))


def _is_open_ahead(ground: Ground, body: Walker, heading: float) -> bool:
    x, z = np.sin(np.radians(heading)), np.cos(np.radians(heading))
    ahead_x, ahead_z = body.x + x * OPEN_AHEAD, body.z + z * OPEN_AHEAD
    return (
        not is_brink_ahead(ground.rays, body, x, z, OPEN_AHEAD)
        and all(
            ground.rays.hit((body.x, y, body.z), (ahead_x, y, ahead_z))[0] == 1
            for y in body.y + np.array([STEP, HEIGHT / 2 + STEP / 2, HEIGHT - STEP])
        )
        and not ground.water_depth(body.x, body.y, body.z)
    )


def _end_of(ground: Ground, body: Walker, keys: Keys) -> Vector | None:
    start = body.x, body.y, body.z
    for tick in range(JUMP_TICKS):
        press(ground.rays, body, keys._replace(jump=keys.jump and not tick))
        if has_sunk(ground, body):
            return None
        if body.grounded and tick >= STRIDE_TICKS:
            return body.x, body.y, body.z
    return start
