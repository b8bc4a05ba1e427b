"""Which lines of sight a thinker needs. They are cast together, between looking and thinking."""

import math
from typing import NamedTuple

import numpy as np

from brodilka.ai.perception.neighbours import RUNNERS, Glance
from brodilka.ai.records.body import Body, TraitsRow
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import NOBODY
from brodilka.ai.records.foothold import is_level_ground_to
from brodilka.ai.records.scene import Moment
from brodilka.ai.species.tables import COVER, FOLLOW, SHADOW, TARGET, SpeciesTables
from brodilka.core.clock import THINK_EVERY
from brodilka.core.compass import facing
from brodilka.core.kernels import inlined, inner
from brodilka.core.tables import Table, table
from brodilka.nav.spots import Grid
from brodilka.physics.walker import HEIGHT

UNSEEN, SEEN, FIRST_RAY = 0, 1, 2  # two slots hold answers that need no ray
EYE = 0.8  # of a creature's height
PLAYER_CHEST = 1.2  # metres


class Ray:
    start_x: float
    start_y: float
    start_z: float
    end_x: float
    end_y: float
    end_z: float


class Sight(NamedTuple):
    glances: Table[Glance]  # one for each of this tick's thinkers
    rays: Table[Ray]
    clear: np.ndarray  # for each ray
    used: np.ndarray  # how many slots


def sight_for(count: int) -> Sight:
    thinkers = count // THINK_EVERY + 1
    slots = FIRST_RAY + thinkers * (RUNNERS + 4)
    return Sight(table(Glance, thinkers), table(Ray, slots), np.arange(slots) == SEEN, np.array([FIRST_RAY]))


@inlined
def distance_to(body: Body, x: float, y: float, z: float) -> float:
    east, up, north = x - body.x, y - body.y, z - body.z
    return math.sqrt(east * east + up * up + north * north)


@inlined
def plan_rays(
    crowd: Crowd, tables: SpeciesTables, grid: Grid, now: Moment, sight: Sight, row: int, glance: Glance
) -> None:
    body, traits, memory = crowd.bodies[row], crowd.traits[row], crowd.memories[row]
    decision = crowd.decisions[row]
    glance.player_ray = glance.noise_ray = UNSEEN
    glance.in_cone = False
    distance = distance_to(body, now.player_x, now.player_y, now.player_z)
    if now.present and distance <= traits.view_distance:
        glance.in_cone = _in_cone(body, traits, now)
        option = tables.activities[decision.activity]
        is_engaged = option.alarms or option.attacks or option.goal in (TARGET, SHADOW, FOLLOW, COVER)
        if glance.in_cone or (is_engaged and crowd.facts[row].aware > 0):
            glance.player_ray = _ray(
                sight, body, traits, now.player_x, now.player_y + PLAYER_CHEST, now.player_z
            )
    if now.tick < now.noise_until and distance < now.noise_radius * traits.hearing:
        glance.noise_ray = _ray(sight, body, traits, now.player_x, now.player_y + PLAYER_CHEST, now.player_z)
    for index in range(glance.runner_count):
        glance.runner_rays[index] = _ray_to_neighbour(crowd, grid, sight, row, glance.runners[index])
    glance.hunter_ray = (
        UNSEEN if glance.hunter == NOBODY else _ray_to_neighbour(crowd, grid, sight, row, glance.hunter)
    )
    other = decision.target if decision.target >= 0 else memory.foe
    glance.foe_ray = UNSEEN if other < 0 else _ray_to(crowd, sight, row, other)


@inner
def _in_cone(body: Body, traits: TraitsRow, now: Moment) -> bool:
    """The cone is round, and catches whichever part of the player is nearest to eye level."""
    eye = body.y + traits.height * EYE
    y = min(max(eye, now.player_y), now.player_y + HEIGHT) - eye + body.y
    ahead_x, ahead_z = facing(body.heading)
    ahead = (now.player_x - body.x) * ahead_x + (now.player_z - body.z) * ahead_z
    edge = facing(traits.view_angle / 2)[1] * distance_to(body, now.player_x, y, now.player_z)
    return traits.view_angle > 0 and ahead >= edge - 1e-9


@inlined
def _ray_to_neighbour(crowd: Crowd, grid: Grid, sight: Sight, row: int, seen: int) -> int:
    """Over level ground that it could walk straight across, the walk map already holds the answer."""
    other = crowd.bodies[seen]
    if is_level_ground_to(crowd, grid, row, other.x, other.y, other.z):
        return SEEN
    return _ray_to(crowd, sight, row, seen)


@inlined
def _ray_to(crowd: Crowd, sight: Sight, row: int, seen: int) -> int:
    other = crowd.bodies[seen]
    return _ray(
        sight, crowd.bodies[row], crowd.traits[row], other.x, other.y + crowd.traits[seen].height, other.z
    )


@inlined
def _ray(sight: Sight, body: Body, traits: TraitsRow, x: float, y: float, z: float) -> int:
    slot = sight.used[0]
    sight.used[0] += 1
    ray = sight.rays[slot]
    ray.start_x, ray.start_y, ray.start_z = body.x, body.y + traits.height * EYE, body.z
    ray.end_x, ray.end_y, ray.end_z = x, y, z
    return slot
