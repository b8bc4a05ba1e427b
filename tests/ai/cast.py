"""Temperaments, scenery and small readings that the tests of the brain share."""

import numpy as np

from brodilka import Command
from brodilka.lab.testing import block, ticks

PLACID = {"cowardice": 0, "aggression": 0, "sixth_sense": 0}
COWARD = {"cowardice": 1, "aggression": 0, "sixth_sense": 0}
FIERCE = {"cowardice": 0, "aggression": 1, "sixth_sense": 1}
TORN = {"cowardice": 1, "aggression": 1, "sixth_sense": 1}
ROOTED = {"walk_speed": 0, "run_speed": 0}
FAR_AWAY = (29, 0, -29)


def pen(x, z, side, height=3):
    walls = [block((x + at * side / 2, height / 2, z), (0.1, height, side + 0.1)) for at in (-1, 1)]
    return walls + [block((x, height / 2, z + at * side / 2), (side + 0.1, height, 0.1)) for at in (-1, 1)]


def distances(world):
    return np.linalg.norm(world.creatures.position - world.player.position, axis=1)


def track(world, seconds, play=None):
    """(ticks, creatures, 3)"""
    return np.array([world.creatures.position.copy() for _ in ticks(world, seconds, play)])


def activities(world, seconds, play=None):
    """(ticks, creatures)"""
    return np.array([world.creatures.activity for _ in ticks(world, seconds, play)])


def kinds(events, kind):
    return [event for event in events if event.kind == kind]


def face(world):
    east, _, north = world.creatures.position[0] - world.player.position
    return Command(heading=np.degrees(np.arctan2(east, north)))


def first_tick(world, chain, seconds=20, play=None):
    return next(world.tick for _ in ticks(world, seconds, play) if world.creatures.state[0].startswith(chain))
