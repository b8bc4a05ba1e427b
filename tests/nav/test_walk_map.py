import numpy as np
import pytest

from brodilka.content.level.objects import Ramp, Terrain
from brodilka.lab.testing import block, run
from tests.species import arena, spawn

OBSTACLES = (block((3, 0.4, 3), (5, 0.8, 3), (0, 30, 0)), Ramp(position=(-9, 1, 8), size=(3, 2, 6)))


def test_the_map_does_not_depend_on_the_order_of_baking():
    hills = Terrain(position=(0, 0, 0), size=(60, 60), hills=2, holes=((8, -8, 4),))
    at_once, piecemeal = (arena(hills, *OBSTACLES, floor=0).ground.walk_map for _ in range(2))
    for x, z in [(25, 25), (-25, 0), (0, -25)]:
        piecemeal.spots_at(np.array([[x / 3, 0, z / 3]]))
        piecemeal.prepare(np.array([[x, 0, z]], float))
    first, second = (walk_map.survey((-30, -30), (30, 30)) for walk_map in (at_once, piecemeal))
    assert len(first.points) > 10_000
    for name in ("points", "links", "ledges", "headroom"):
        assert np.array_equal(getattr(first, name), getattr(second, name))


def test_a_huge_level_bakes_only_where_creatures_are():
    world = arena(spawn((0, 0, 20), count=5, radius=3), floor=8000)
    run(world, 5)
    assert len(world.ground.walk_map.grid.spots) < 100_000
    assert world.creatures.position[:, 1] == pytest.approx(0, abs=0.01)


def test_baking_ahead_leaves_nothing_to_bake_later():
    walk_map = arena(floor=70).ground.walk_map
    for _ in range(100):
        walk_map.bake_ahead()
    before = walk_map.grid.tiles["stage"].copy()
    walk_map.prepare(np.array([[-34.0, 0, 34], [0, 0, 0]]))
    assert np.array_equal(before, walk_map.grid.tiles["stage"])


def test_a_bridge_and_the_ground_under_it_are_both_on_the_map():
    survey = arena(block((0, 2.9, 0), (4, 0.2, 20))).ground.walk_map.survey((0.1, 0.1), (0.2, 0.2))
    assert survey.points[:, 1] == pytest.approx([3, 0], abs=0.01)
    assert survey.headroom[1] == pytest.approx(2.8, abs=0.01)


def test_links_measure_the_ledges_that_they_cross():
    survey = arena(block((0, 0.4, 0), (4, 0.8, 4))).ground.walk_map.survey((-5, -5), (5, 5))
    assert set(np.round(survey.ledges[survey.links >= 0], 2)) == {-0.8, 0, 0.8}
    assert not survey.passable(0.5, 1, 0.4)[survey.ledges > 0.5].any()
    assert survey.passable(0.8, 1, 0.4)[(survey.ledges > 0.5) & (survey.links >= 0)].all()
