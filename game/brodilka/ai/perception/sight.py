"""The cone, hearing, and the lines that decide them. Those are cast between looking and thinking."""

import math
from typing import NamedTuple

import numpy as np

from brodilka.ai.records.body import Body, TraitsRow
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.foothold import is_level_ground_to
from brodilka.ai.records.glance import LEADS, RUNNERS_SEEN, Glance
from brodilka.ai.records.perception import HEARD, REMEMBERED, SEEN, SENSED, Story
from brodilka.ai.records.turns import slots_for
from brodilka.core.atomics import fetch_add
from brodilka.core.compass import facing
from brodilka.core.kernels import inlined, inner
from brodilka.core.tables import Table, table
from brodilka.nav.spots import Grid

BLOCKED, OPEN, FIRST_RAY = 0, 1, 2  # two slots hold answers that need no ray
MOST_RAYS = RUNNERS_SEEN + 4 * LEADS + 5  # in one thought
EYE = 0.8  # of a creature's height
MUFFLED = 0.35  # of a noise's reach carries through a wall
STEP_NOISE = 1.1  # metres that footsteps carry for each m/s, beyond a creep
CREEP = 1.2  # m/s

# The ways in which somebody may be noticed, as bits. The first two need a clear line.
IN_VIEW, IN_EARSHOT, THROUGH_WALLS, BY_SIXTH_SENSE = 1, 2, 4, 8


class Ray:
    start_x: float
    start_y: float
    start_z: float
    end_x: float
    end_y: float
    end_z: float


class Sight(NamedTuple):
    glances: Table[Glance]  # one for each of this tick's thinkers
    stories: Table[Story]  # likewise: what its teller knew
    rays: Table[Ray]
    clear: np.ndarray  # for each ray
    used: np.ndarray  # how many slots


def sight_for(count: int) -> Sight:
    thinkers = slots_for(count)
    slots = FIRST_RAY + thinkers * MOST_RAYS
    glances, stories = table(Glance, thinkers), table(Story, thinkers)
    return Sight(
        glances, stories, table(Ray, slots), np.arange(slots) == OPEN, np.array([FIRST_RAY], np.int64)
    )


@inlined
def distance_to(body: Body, x: float, y: float, z: float) -> float:
    east, up, north = x - body.x, y - body.y, z - body.z
    return math.sqrt(east * east + up * up + north * north)


@inlined
def sight_range(crowd: Crowd, row: int, darkness: float) -> float:
    """How far off it sees somebody who stands in that darkness."""
    memory = crowd.memories[row]
    return crowd.traits[row].view_distance * (1 - memory.dark_loss * darkness) * (1 - memory.fog_loss)


@inner
def in_cone(body: Body, traits: TraitsRow, x: float, y: float, z: float, height: float) -> bool:
    """The cone is round, and catches whichever part of the other is nearest to eye level."""
    eye = body.y + traits.height * EYE
    nearest = min(max(eye, y), y + height) - eye + body.y
    ahead_x, ahead_z = facing(body.heading)
    ahead = (x - body.x) * ahead_x + (z - body.z) * ahead_z
    edge = facing(traits.view_angle / 2)[1] * distance_to(body, x, nearest, z)
    return traits.view_angle > 0 and ahead >= edge - 1e-9


@inlined
def is_sensed(traits: TraitsRow, distance: float, luck: float) -> bool:
    """`luck` is uniform from 0 to 1."""
    if luck >= traits.sixth_sense or distance > traits.view_distance:
        return False
    return luck < traits.sixth_sense ** (1.5 + 2 * distance / max(traits.view_distance, 1e-9))


@inlined
def ways_to_hear(traits: TraitsRow, distance: float, loudness: float) -> int:
    reach = loudness * traits.hearing
    is_loud = distance < reach * MUFFLED and not traits.ambush
    return THROUGH_WALLS if is_loud else IN_EARSHOT if distance < reach else 0


@inlined
def footsteps(velocity_x: float, velocity_z: float) -> float:
    """How far they carry."""
    return STEP_NOISE * max(math.sqrt(velocity_x * velocity_x + velocity_z * velocity_z) - CREEP, 0.0)


@inlined
def sense_used(ways: int, is_clear: bool) -> int:
    """REMEMBERED if none of them works."""
    if is_clear and ways & IN_VIEW:
        return SEEN
    if ways & BY_SIXTH_SENSE:
        return SENSED
    return HEARD if ways & THROUGH_WALLS or (is_clear and ways & IN_EARSHOT) else REMEMBERED


@inlined
def luck_with(crowd: Crowd, row: int, other: int, tick: int) -> float:
    """A roll that changes nothing, since looking must not."""
    mixed = (crowd.lives[row].dice + other * 40_503 + tick * 7_919) % 2_147_483_647
    mixed = (mixed ^ mixed >> 13) * 48_271 % 2_147_483_647
    return (mixed ^ mixed >> 11) * 69_621 % 2_147_483_647 / 2_147_483_647


@inner
def ray_to_neighbour(crowd: Crowd, grid: Grid, sight: Sight, row: int, seen: int) -> int:
    """Over level ground that it could walk straight across, the walk map already holds the answer."""
    other = crowd.bodies[seen]
    if is_level_ground_to(crowd, grid, row, other.x, other.y, other.z):
        return OPEN
    return ray_to(crowd, sight, row, other.x, other.y + crowd.traits[seen].height, other.z)


@inlined
def ray_to(crowd: Crowd, sight: Sight, row: int, x: float, y: float, z: float) -> int:
    body, slot = crowd.bodies[row], fetch_add(sight.used, 0, 1)
    ray = sight.rays[slot]
    ray.start_x, ray.start_y, ray.start_z = body.x, body.y + crowd.traits[row].height * EYE, body.z
    ray.end_x, ray.end_y, ray.end_z = x, y, z
    return slot
