"""A large crowd takes its turns in runs of rows, and each creature still gets its own."""

import numpy as np
import pytest

from brodilka import register_goal, register_sense
from brodilka.ai.records.turns import RUN, is_due, slot_of, slots_for, thinker_in, thinkers
from brodilka.ai.species import extensions
from brodilka.core.clock import THINK_EVERY
from brodilka.core.kernels import Kernel
from brodilka.inspector.sightlines import sightlines_of
from brodilka.lab.testing import run
from tests.ai.cast import PLACID, ROOTED
from tests.sim.brawl import brawl
from tests.species import arena, spawn, variant

LARGE = 1500


@pytest.fixture(autouse=True)
def forget_registrations():
    yield
    for registry in extensions.REGISTRIES:
        registry.clear()


def far_crowd(species="grazer", **traits):
    return spawn((0, 0, 70), species, count=LARGE, radius=45, **traits)


@pytest.mark.parametrize("count", [0, 1, 8, 1119, 1120, 1121, 1153, 5003])
def test_everyone_has_one_turn_in_seven_ticks_and_the_ticks_are_even(count):
    turns = [thinkers(count, tick) for tick in range(100, 100 + THINK_EVERY)]
    assert sorted(np.concatenate(turns)) == list(range(count))
    assert np.ptp([len(rows) for rows in turns]) <= (RUN if count > 1120 else 1)
    for tick, rows in enumerate(turns, 100):
        assert (slot_of(rows) < slots_for(count)).all()
        assert (thinker_in(slot_of(rows), tick) == rows).all()


def test_a_rare_chore_falls_due_once_for_everyone():
    every = 4 * THINK_EVERY
    due = [row for tick in range(every) for row in thinkers(3000, tick) if is_due(row, tick, every)]
    assert sorted(due) == list(range(3000))


def test_each_of_a_large_crowd_gets_its_own_registered_sense_and_goal(tmp_path):
    text = 'activities.march = { priority = 9, goal = "post", chain = "wander", when.odd = [{ of = "odd" }] }'
    register_sense("odd", lambda world, rows: rows % 2)
    register_goal("post", lambda world, rows: posts[rows])
    species = variant(tmp_path, "marcher", "grazer", text)
    world = arena(far_crowd("marcher", **PLACID), species=species, floor=300)
    posts = world.creatures.position + np.array([1.5, 0, 0])
    run(world, 5)
    is_there = np.linalg.norm(world.creatures.position - posts, axis=1) < 1
    assert (world.creatures.activity[1::2] == "march").all() and "march" not in world.creatures.activity[::2]
    assert is_there[1::2].mean() > 0.95


def test_the_inspector_shows_a_late_rows_own_line_of_sight():
    world = arena(far_crowd(**PLACID), spawn((0, 0, 6), heading=180, **PLACID | ROOTED), floor=300)
    for _ in range(THINK_EVERY):
        world.step()
        [line] = sightlines_of(world, LARGE)
        assert line.what == "the player" and line.start[2] == pytest.approx(6, abs=0.5)


def test_a_large_crowd_is_the_same_interpreted_and_compiled(monkeypatch):
    def digest():
        world = arena(spawn((0, 0, 0), count=1300, radius=40), floor=100)
        run(world, 0.3, brawl)
        return world.digest()

    compiled = digest()
    monkeypatch.setattr(Kernel, "interpret", True)
    assert digest() == compiled
