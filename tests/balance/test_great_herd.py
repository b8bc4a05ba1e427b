"""What starts the valley's great herd, and what does not."""

import numpy as np
import pytest

from brodilka import Command, World
from brodilka.lab.testing import ticks

MIDDLE, RADIUS = (0, -38), 10.5
SEEDS = [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 7))]


@pytest.fixture(scope="module")
def valley():
    return World("valley")


@pytest.fixture(params=SEEDS)
def world(valley, request):
    return World(valley.kit, request.param, ground=valley.ground)


def distances(world, point=MIDDLE):
    return np.hypot(*(world.creatures.position[:, ::2] - point).T)


def bolting(world, play, seconds=12):
    """The herd's rows, which of them fled, and the farthest from their middle that nine in ten ever were."""
    herd = np.flatnonzero(distances(world) < RADIUS)
    fled, spread = np.zeros(len(herd), bool), 0
    for _ in ticks(world, seconds, play):
        fled |= world.creatures.activity[herd] == "flee"
        middle = np.median(world.creatures.position[herd, ::2], axis=0)
        spread = max(spread, np.percentile(distances(world, middle)[herd], 90))
    return herd, fled, spread


def walk_to(z, command):
    return lambda world: command if world.player.point[2] < z else None


def test_a_slow_walker_with_the_sword_away_unsettles_only_the_nearest(world):
    before = distances(world, (0, -47))
    herd, fled, _ = bolting(world, walk_to(-47, Command(forward=0.6, weapon="none")))
    assert fled.sum() <= 15 and (before[herd[fled]] < 8).all()
    assert world.player.point[2] > -47.5 and world.player.health == 100


def test_a_stray_runner_does_not_start_it(world):
    (stray,) = world.spawn("bug", (0, 3, -49), cowardice=0.5, aggression=0, predator=0, health=100)
    world.damage(stray, 1)  # by the player, so that it runs into the herd
    world.creatures.crowd.bodies["opinion"][stray] = 0
    _, fled, _ = bolting(world, None, 4)
    assert distances(world)[stray] < RADIUS and fled.sum() <= 15


def test_a_charge_starts_it_and_it_keeps_together(world):
    herd, fled, spread = bolting(world, walk_to(-42, Command(forward=1, run=True)))
    assert fled.mean() > 0.9 and np.median(distances(world)[herd]) > RADIUS
    assert spread < 1.5 * RADIUS
