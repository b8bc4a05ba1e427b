"""What the valley's hints promise really works there, and doing without it does not."""

from itertools import chain, islice

import numpy as np
import pytest
from msgspec.structs import replace

from brodilka import Command, World, load_level
from brodilka.content.level.objects import Start
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.lab.guide import Guide
from brodilka.lab.players import wait

SEEDS = range(3)


@pytest.fixture(scope="module")
def valley():
    """An untouched world, whose ground the others share."""
    return World(load_level("valley"), seed=1)


def named(world, name):
    level = world.kit.level
    (index,) = (index for index, thing in enumerate(level.objects) if thing.name == name)
    return index, level.objects[index].position


def starting_at(valley, position, seed, heading=0, without=()):
    level = valley.kit.level
    objects = tuple(replace(thing, count=0) if thing.name in without else thing for thing in level.objects)
    start = Start(position=position, heading=heading)
    return World(replace(level, player=start, objects=objects), seed=seed, ground=valley.ground)


def play(world, commands, seconds):
    return [
        event for command in islice(commands, seconds * TICKS_PER_SECOND) for event in world.step(command)
    ]


def stay_at(world, name, run=True):
    yield from Guide(world).walk_to(named(world, name)[1], within=1.5, run=run)
    yield from wait(60)


def test_a_herd_of_two_hundred_is_in_view_from_the_start(valley):
    world = valley.clone()
    eye, bugs = (
        world.player.position + np.array([0, 1.6, 0]),
        world.creatures.position + np.array([0, 0.4, 0]),
    )
    east, _, north = (bugs - eye).T
    ahead = (np.abs(east) < north) & (north < 35) & (world.creatures.species == "bug")
    assert (ahead & (world.ground.rays.cast(np.tile(eye, (len(bugs), 1)), bugs) == 1)).sum() >= 180


def test_springers_get_out_to_the_far_plate_and_other_bugs_do_not(valley):
    world = valley.clone()
    rows = np.flatnonzero((world.creatures.position[:, 2] < 0) & (world.creatures.species == "bug"))
    springs = world.creatures.traits["max_leap"][rows] > 1
    assert springs.sum() > 10 < (~springs).sum()
    assert np.array_equal(world.move_to(rows, named(valley, "Far plate")[1]), springs)


@pytest.mark.slow
def test_left_alone_the_stout_ones_do_not_open_their_gate(valley):
    for seed in SEEDS:
        world = starting_at(valley, (-22.5, 0.9, -17.2), seed, without=["The great herd"])
        play(world, wait(120), 120)
        assert not world.is_open("Terrace gate")


def test_the_biters_let_a_trusted_walker_by_and_bite_a_stranger(valley):
    def is_bitten(trust, seed):
        world = starting_at(valley, (-37, 1.75, -15), seed, without=["The great herd", "The paddock herd"])
        play(world, [Command(weapon="none")], 1)
        play(world, wait(45), 45 * trust)
        walk = stay_at(world, "Woodpile crate", False)
        return any(event.kind == "player_hurt" for event in play(world, walk, 13))

    assert all(is_bitten(False, seed) for seed in SEEDS)
    assert not any(is_bitten(True, seed) for seed in SEEDS)


@pytest.mark.slow
def test_a_stampede_into_the_ruin_covers_the_player(valley):
    def lights_it(seed, without=()):
        world = starting_at(valley, (5, 1.01, 46), seed, heading=90, without=without)
        play(world, chain([Command(forward=1)] * 2 * TICKS_PER_SECOND, stay_at(world, "Yard")), 15)
        return named(valley, "Yard")[0] in world.quest.lit

    assert sum(map(lights_it, SEEDS)) >= 2
    assert not any(lights_it(seed, without=["The paddock herd"]) for seed in SEEDS)
