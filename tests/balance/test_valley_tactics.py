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


def starting_at(valley, hint, seed, heading=0, without=()):
    level = valley.kit.level
    objects = tuple(replace(thing, count=0) if thing.name in without else thing for thing in level.objects)
    start = Start(position=named(valley, hint)[1], heading=heading)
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


def test_springers_climb_the_terraces_and_stout_bugs_do_not(valley):
    world = valley.clone()
    top = named(valley, "Terraces")[1]
    below = (np.abs(world.creatures.position - top)[:, ::2].max(axis=1) < 28) & (
        world.creatures.species == "bug"
    )
    rows = np.flatnonzero(below & (world.creatures.position[:, 1] < top[1] - 0.5))
    springs = world.creatures.traits["max_jump"][rows] > 1
    assert springs.sum() > 10 < (~springs).sum()
    assert np.array_equal(world.move_to(rows, top), springs)


def test_the_biters_let_a_trusted_walker_by_and_bite_a_stranger(valley):
    def is_bitten(trust, seed):
        world = starting_at(valley, "Ledges", seed)
        play(world, [Command(weapon="none")], 1)
        play(world, wait(45), 45 * trust)
        return any(
            event.kind == "player_hurt" for event in play(world, stay_at(world, "Terraces", False), 25)
        )

    # Whether a biter happens to be beside the way is luck.
    seed = next(seed for seed in range(6) if is_bitten(False, seed))
    assert not is_bitten(True, seed)


@pytest.mark.slow
def test_a_stampede_into_the_ruin_covers_the_player(valley):
    def lights_it(seed, without=()):
        world = starting_at(valley, "The stampede", seed, heading=90, without=without)
        play(world, chain([Command(forward=1)] * 2 * TICKS_PER_SECOND, stay_at(world, "Robot ruin")), 15)
        return named(valley, "Robot ruin")[0] in world.quest.lit

    assert sum(map(lights_it, SEEDS)) >= 2
    assert not any(lights_it(seed, without=["The paddock herd"]) for seed in SEEDS)


@pytest.mark.slow
def test_robots_and_mushrooms_can_be_set_on_each_other(valley):
    def quarrels(seed, lure):
        world = starting_at(valley, "Old enemies" if lure else "Welcome", seed)
        guide, names = Guide(world), world.creatures.species
        past_the_scouts = chain(guide.walk_to((-14, 1, 49)), wait(2), guide.walk_to((-28, 1, 45), run=True))
        events = play(world, chain(past_the_scouts if lure else [], wait(30)), 30)
        blows = {(names[it.by], names[it.row]) for it in events if it.kind == "hurt" and it.by >= 0}
        return {("robot", "mushroom"), ("mushroom", "robot")} <= blows

    assert sum(quarrels(seed, lure=True) for seed in range(10)) >= 3  # a stray hit takes some luck
    assert not quarrels(1, lure=False)
