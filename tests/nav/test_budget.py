"""A tick searches only so far, and nobody is the worse for it but by a moment's wait."""

import numpy as np
import pytest

from brodilka import World
from brodilka.ai.movement import path_requests
from brodilka.content.level.objects import Door
from brodilka.lab.testing import block, run
from brodilka.nav.paths import Paths
from tests.species import arena, spawn


@pytest.fixture(autouse=True)
def lean(monkeypatch):
    monkeypatch.setattr(path_requests, "spots_for", lambda _: 700)


def behind_a_wall(count, *others, **options):
    chasers = spawn((0, 0, 9), "chaser", 180, count=count, radius=4, sixth_sense=1, view_distance=80, bite=0)
    return arena(block((0, 1, 3), (50, 2, 1)), chasers, *others, **options)


def settled(world):
    return sum(spots for spots, _ in world.brain.pathfinder.budget.paid.values())


def test_a_long_search_is_spread_over_ticks_and_still_arrives():
    world, totals = behind_a_wall(12), [0]
    for _ in range(35 * 40):
        world.step()
        totals.append(settled(world))
    assert totals[-1] > 5 * 700 and np.diff(totals).max() <= 1.25 * 700
    assert (world.creatures.position[:, 2] < 2.5).all()


def test_a_crowd_that_sets_off_at_once_slows_a_search_but_does_not_stop_it(monkeypatch):
    def searched(free_draws):
        monkeypatch.setattr(path_requests, "FREE_DRAWS", free_draws)
        world = behind_a_wall(12, spawn((0, 0, -200), "sheep", count=3500, radius=80), floor=600)
        for _ in range(35):
            world.creatures.crowd.routes["has_goal"][12:] = False
            world.creatures.crowd.routes["rest_until"][12:] = 0
            world.step()
        return settled(world)

    assert 0 < searched(0) < 0.85 * searched(3500)


@pytest.mark.parametrize("is_shut_in", [False, True])
def test_a_save_in_the_middle_of_a_search_resumes_exactly(tmp_path, is_shut_in):
    world = penned() if is_shut_in else behind_a_wall(12)
    for _ in range(200):
        if world.brain.pathfinder.budget.waiting < 0 or settled(world) < 1500:
            world.step()
    assert world.brain.pathfinder.budget.waiting >= 0
    world.save(tmp_path / "searching.save")
    loaded = World.load(tmp_path / "searching.save")
    for _ in range(150):
        assert loaded.step() == world.step()
        loaded.ground.paths = Paths(loaded.ground.walk_map)  # and it remembers no search at all
    assert loaded.digest() == world.digest()


def penned():
    """A herd on its way out of a pen, whose gate has just shut."""
    walls = [block((x, 1, 25), (0.4, 2, 20)) for x in (-10, 10)] + [block((0, 1, 35), (20, 2, 0.4))]
    walls += [block((x, 1, 15), (8.4, 2, 0.4)) for x in (-6, 6)]
    gate = Door(name="gate", position=(0, 1, 15), size=(4, 2, 0.3), open=True)
    world = arena(*walls, gate, spawn((0, 0, 29), "sheep", count=150, radius=5), floor=400)
    assert world.move_to(slice(None), (30, 0, 0)).all()
    run(world, 0.5)
    world.close("gate")
    return world


def test_a_herd_that_is_shut_in_learns_so_within_seconds():
    assert {event.row for event in run(penned(), 3) if event.kind == "unreachable"} == set(range(150))


def test_a_far_chaser_gets_out_of_a_deep_dead_end():
    trap = block((0, 1, 30), (30, 2, 1)), *(block((x, 1, 42), (1, 2, 24)) for x in (-15, 15))
    world = arena(*trap, spawn((0, 0, 40), "chaser", 180, sixth_sense=1, view_distance=90, bite=0), floor=140)
    run(world, 60)
    assert np.linalg.norm(world.creatures.position[0]) < 5
