"""The garden's plots do what their hints say."""

import numpy as np
import pytest

from brodilka import Command, World, load_level
from brodilka.content.level.objects import Hint
from brodilka.core.clock import TICKS_PER_SECOND

GARDEN = load_level("garden")
GATES = {thing.name: thing.position for thing in GARDEN.objects if isinstance(thing, Hint)}
HALF_A_PLOT = 13  # metres


def residents(world, plot):
    (x, _, z), places = GATES[plot], world.creatures.position
    return np.flatnonzero((places[:, 0] * np.sign(x) > abs(x)) & (abs(places[:, 2] - z) < HALF_A_PLOT))


def wait(world, seconds, **command):
    for _ in range(round(seconds * TICKS_PER_SECOND)):
        world.step(Command(**command))


@pytest.fixture
def world():
    return World(GARDEN, seed=1)


def test_left_alone_all_keep_to_their_plots_and_steps_and_the_predator_feeds(world):
    homes = {plot: residents(world, plot).tolist() for plot in GATES}
    highest = np.zeros(len(world.creatures))
    for _ in range(180):
        wait(world, 1)
        highest = np.maximum(highest, np.where(world.creatures.airborne, 0, world.creatures.position[:, 1]))
    assert {plot: residents(world, plot).tolist() for plot in GATES} == homes
    assert highest[homes["Ledges"]].reshape(3, -1).max(axis=1) == pytest.approx([0.28, 0.75, 1.5], abs=0.02)
    assert not world.creatures.alive[homes["Hunger"]].all()


def test_panic_stops_at_the_wall(world):
    herd = residents(world, "Panic")
    is_behind = world.creatures.position[herd, 2] > GATES["Panic"][2] + 5
    world.player.place(np.add(GATES["Panic"], (-2.5, 0, 0)))
    wait(world, 2, forward=1, heading=-110, run=True, swing=True)
    fleeing = world.creatures.activity[herd] == "flee"
    assert fleeing[~is_behind].mean() > 0.5 and is_behind.any() and not fleeing[is_behind].any()


def test_a_player_who_walks_into_the_void_comes_back(world):
    world.player.place(np.add(GATES["The void"], (14.5, 0, 0)))
    wait(world, 1)
    assert world.player.position[1] < -2
    wait(world, 6)
    assert world.player.position[1] == pytest.approx(0, abs=0.1) and not world.player.dead
