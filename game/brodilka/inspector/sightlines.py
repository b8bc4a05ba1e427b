"""What one creature can see: its cone and circle, and the rays that the brain casts for it."""

from copy import copy
from typing import NamedTuple

import numpy as np

from brodilka.ai.passes import look
from brodilka.ai.perception.neighbours import neighbourhood
from brodilka.ai.perception.sight import EYE, FIRST_RAY, UNSEEN, sight_for
from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.core.arrays import Floats
from brodilka.core.clock import THINK_EVERY
from brodilka.core.tables import columns, records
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
    eye, half = eye_of(world, row), np.radians(nature.view_angle / 2)
    turn = np.linspace(0, 2 * np.pi, ROUND + 1)
    rim = np.column_stack(
        [np.sin(half) * np.cos(turn), np.sin(half) * np.sin(turn), np.full_like(turn, np.cos(half))]
    )
    bearings = np.concatenate([np.radians(heading) + np.linspace(-half, half, SPOKES + 1), turn])
    rings = _rings_on_ground(world, world.creatures.position[row], bearings, nature.view_distance)
    return Cone(
        eye,
        eye + nature.view_distance * rim @ rotation_matrix((0, heading, 0)).T,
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
    now, wait = copy(scene.now), (row - world.tick) % THINK_EVERY
    now["tick"] += wait
    now["noise_until"] += wait + 1  # the noise of the tick just played still counts
    crowd, sight = creatures.crowd, sight_for(len(creatures))
    rules, grid = creatures.compiled.tables, world.ground.walk_map.grid
    look(crowd, rules, grid, scene._replace(now=now), neighbourhood(creatures.capacity), sight)

    glance, target = records(sight.glances)[row // THINK_EVERY], creatures.rows.decisions[row].target
    foe = target if target >= 0 else creatures.rows.memories[row].foe
    slots = [
        (
            "the player" if glance.player_ray != UNSEEN else "a noise",
            glance.player_ray or glance.noise_ray,
            -1,
        ),
        (f"hunter #{creatures.id[glance.hunter]}", glance.hunter_ray, glance.hunter),
        (f"target #{creatures.id[foe]}", glance.foe_ray, foe),
        *(
            (f"runner #{creatures.id[glance.runners[at]]}", glance.runner_rays[at], glance.runners[at])
            for at in range(glance.runner_count)
        ),
    ]
    eye, ends, lines = eye_of(world, row), columns(sight.rays, "end_x", 3), []
    for what, slot, other in slots:
        if slot >= FIRST_RAY:
            reach = world.ground.rays.cast(eye[None], ends[slot][None])[0]
            lines.append(Sightline(what, eye, ends[slot].copy(), float(reach)))
        elif slot != UNSEEN:  # the walk map answered for it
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
