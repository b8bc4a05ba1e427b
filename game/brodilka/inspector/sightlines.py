"""What one creature can see: its cone and circle, and the rays that the brain casts for it."""

from copy import copy
from typing import NamedTuple

import numpy as np

from brodilka.ai.passes import look
from brodilka.ai.perception.census import neighbourhood
from brodilka.ai.perception.player import WATCHED
from brodilka.ai.perception.sight import BLOCKED, EYE, FIRST_RAY, IN_VIEW, sight_for, sight_range
from brodilka.ai.records.glance import LEADS
from brodilka.ai.records.turns import slot_of, ticks_to_turn
from brodilka.ai.species.subjects import HUNTER, SUBJECTS
from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.core.arrays import Floats
from brodilka.core.tables import columns, records
from brodilka.core.threads import CREW
from brodilka.sim.world import World

RINGS, SPOKES = 8, 16  # of the cone's footprint
ROUND = 48  # points of a circle
CLIMB = 0.8  # metres that the ground may rise for each one outward; anything higher is a wall or a roof


class Cone(NamedTuple):
    eye: Floats
    rim: Floats  # (n, 3) where the round cone meets its view distance
    footprint: Floats  # (rings, spokes, 3) on the ground
    circle: Floats  # (n, 3) on the ground, at its view distance


class Sightline(NamedTuple):
    what: str
    start: Floats
    end: Floats
    reach: float  # how far along it the first hit is; 1 if it is clear


def cone_of(world: World, row: int) -> Cone:
    nature, heading = world.creatures.rows.traits[row], world.creatures.heading[row]
    reach = sight_range(world.creatures.rows, row, world.brain.actor.darkness)
    eye, half = eye_of(world, row), np.radians(nature.view_angle / 2)
    turn = np.linspace(0, 2 * np.pi, ROUND + 1)
    rim = np.column_stack(
        [np.sin(half) * np.cos(turn), np.sin(half) * np.sin(turn), np.full_like(turn, np.cos(half))]
    )
    bearings = np.concatenate([np.radians(heading) + np.linspace(-half, half, SPOKES + 1), turn])
    rings = _rings_on_ground(world, world.creatures.position[row], bearings, reach)
    return Cone(
        eye,
        eye + reach * rim @ rotation_matrix((0, heading, 0)).T,
        rings[:, : SPOKES + 1],
        rings[-1, SPOKES + 1 :],
    )


def eye_of(world: World, row: int) -> Floats:
    return world.creatures.position[row] + (0, world.creatures.traits["height"][row] * EYE, 0)


def sightlines_of(world: World, row: int) -> list[Sightline]:
    """The brain's own looking pass, run on copies as though it were this creature's turn to think."""
    creatures, scene = world.creatures, world.brain.scene
    if not creatures.alive[row]:
        return []
    now, actors, wait = copy(scene.now), copy(scene.actors), ticks_to_turn(row, world.tick)
    now["tick"] += wait
    actors["noisy_until"] += wait + 1  # the noise of the tick just played still counts
    sight, hood = sight_for(len(creatures)), neighbourhood(creatures.capacity, len(creatures.species_names))
    tables, grid = creatures.compiled.tables, world.ground.walk_map.solid_grid
    look(CREW.muster(1), creatures.crowd, tables, grid, scene._replace(now=now, actors=actors), hood, sight)

    glance, ids = records(sight.glances)[slot_of(row)], creatures.id
    is_only_heard = glance.player_ways and not glance.player_ways & (IN_VIEW | WATCHED)
    slots = [
        ("a noise" if is_only_heard else "the player", glance.player_ray, -1),
        ("a noise", glance.noise_ray, -1),
        ("a deed", glance.deed_ray, -1),
        (f"teller #{ids[glance.teller]}", glance.teller_ray, glance.teller),
        (f"mate #{ids[glance.mate]}", glance.mate_ray, glance.mate),
    ]
    for at in range(glance.runner_count):
        slots.append((f"runner #{ids[glance.runners[at]]}", glance.runner_rays[at], glance.runners[at]))
    for at, (other, slot) in enumerate(zip(glance.leads, glance.lead_rays, strict=True)):
        slots.append((f"{SUBJECTS[HUNTER + at // LEADS]} #{ids[other]}", slot, other))
    eye, ends, lines = eye_of(world, row), columns(sight.rays, "end_x", 3), []
    for what, slot, other in slots:
        if slot >= FIRST_RAY:
            reach = world.ground.rays.cast(eye[None], ends[slot][None])[0]
            lines.append(Sightline(what, eye, ends[slot].copy(), float(reach)))
        elif slot != BLOCKED:  # the walk map answered for it
            lines.append(Sightline(what, eye, eye_of(world, other), 1.0))
    return lines


def _rings_on_ground(world: World, centre: Floats, bearings: Floats, radius: float) -> Floats:
    """Rings outward, each found from the one before, so that they keep to the floor that it stands on."""
    stride = radius / RINGS
    outward = stride * np.column_stack([np.sin(bearings), np.zeros_like(bearings), np.cos(bearings)])
    rings, reach = [np.tile(centre, (len(bearings), 1))], CLIMB * stride + 0.1
    for _ in range(RINGS):
        ring = rings[-1] + outward
        floor = world.ground.rays.floor(ring + np.array([0, reach, 0]), 3 * reach)
        ring[:, 1] = np.where(np.isnan(floor), ring[:, 1], floor)
        rings.append(ring)
    return np.array(rings)
