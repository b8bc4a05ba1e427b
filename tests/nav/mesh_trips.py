"""Trips between random points of other people's meshes."""

from typing import NamedTuple

import numpy as np

from brodilka import World
from brodilka.content.kit import gather
from brodilka.content.level.objects import Level, MeshFile, Start
from brodilka.lab.testing import block, spawn
from brodilka.nav.ground import Ground
from brodilka.nav.passability import build_of
from brodilka.nav.survey import survey
from tests.ai.cast import PLACID
from tests.nav.trips import send

# Each with the scale that makes it a place to walk in.
MESHES = {
    "recast/dungeon.obj": 1,
    "recast/nav_test.obj": 1,
    "recast/undulating.obj": 1,
    "three-pathfinding/level.obj": 1,
    "three-pathfinding/level.glb": 1,
    "kenney/stairs.glb": 3,
    "kenney/wall-gate.glb": 3,
    "godot/enemy.glb": 5,
}


class Tally(NamedTuple):
    sent: int
    accepted: int
    arrived: int


def mesh_ground(path, scale):
    """The mesh, with a floor under it if it is only a piece."""
    objects = (MeshFile(file=str(path), scale=(scale,) * 3),)
    ground = Ground(gather(Level(player=Start(position=(0, 0, 0)), objects=objects)))
    if scale > 1:
        objects += (block((0, ground.low[1] - 0.5, 0), (*(ground.high - ground.low + 4)[:1], 1, 12)),)
        ground = Ground(gather(Level(player=Start(position=(0, 0, 0)), objects=objects)))
    return objects, ground


def random_pairs(ground, count, seed=1):
    """Anywhere that a bug can stand, by area: on roofs and in sealed rooms too."""
    found = survey(ground.walk_map, build_of(0.3, 0.4, 0, 0, 0), ground.low[::2], ground.high[::2])
    areas = found.sizes**2
    return found.points[np.random.default_rng(seed).choice(len(areas), (count, 2), p=areas / areas.sum())]


def trips(objects, ground, pairs, **traits):
    traits = PLACID | {"size": 1, "view_distance": 0, "max_jump": 0.5, "max_drop": 1, "max_leap": 0} | traits
    for start, goal in pairs:
        level = Level(
            player=Start(position=tuple(ground.high.tolist())), objects=(*objects, spawn(start, **traits))
        )
        yield send(World(gather(level), ground=ground), goal)


def tally(objects, ground, pairs, **traits):
    done = list(trips(objects, ground, pairs, **traits))
    return Tally(len(done), sum(trip.is_accepted for trip in done), sum(trip.has_arrived for trip in done))
