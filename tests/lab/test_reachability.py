"""Whether the player can get somewhere, as `brodilka check` decides it."""

import pytest

from brodilka.content.kit import Kit
from brodilka.content.level.objects import Box, Level, Ramp, Stairs, Start, Water
from brodilka.lab.wayfinding.goals import Goal
from brodilka.lab.wayfinding.reachability import Reachability
from brodilka.nav.ground import Ground
from brodilka.physics.walker import Walker


def slab(z_from, z_to, top=0.0, width=12.0, x=0.0, depth=1.0):
    return Box(position=(x, top - depth / 2, (z_from + z_to) / 2), size=(width, depth, z_to - z_from))


def wall_with_a_door(door, at=1.3, thickness=0.1):
    edges = [(-20, at - door / 2), (at + door / 2, 20)]
    return [slab(5, 5 + thickness, 4, right - left, (left + right) / 2, depth=4) for left, right in edges]


def can_reach(objects, goal=(0, 0, 12)):
    level = Level(player=Start(position=(0, 0, 0)), objects=tuple(objects))
    return Reachability(Ground(Kit(level, {}, {})), Walker(0, 0, 0, grounded=True)).can_reach(Goal(goal, 1))


FLOOR = slab(-5, 15)
LEVELS = {
    "a door": (True, [FLOOR, *wall_with_a_door(1.2)]),
    "a narrow door": (True, [FLOOR, *wall_with_a_door(0.8, at=-2.5, thickness=0.5)]),
    "a slit for bugs": (False, [FLOOR, *wall_with_a_door(0.55)]),
    "a wall": (False, [FLOOR, *wall_with_a_door(0)]),
    "a low fence": (True, [FLOOR, slab(5, 5.1, 0.9, width=40)]),
    "a low tunnel": (False, [FLOOR, slab(4, 7, 5, width=40, depth=3.8)]),
    "a 3 m gap": (True, [slab(-5, 3), slab(6, 15)]),
    "a 6 m gap": (False, [slab(-5, 3), slab(9, 15)]),
    "stepping stones": (
        True,
        [slab(-5, 1), slab(3, 4, width=1, x=1), slab(6, 7, width=1, x=-1), slab(9, 15)],
    ),
    "a plank": (True, [slab(-5, 1), slab(1, 10, width=0.8, x=3.1), slab(10, 15)]),
    "a ford": (
        True,
        [slab(-5, 2), slab(2, 10, -1), slab(10, 15), Water(position=(0, -0.2, 6), size=(12, 8))],
    ),
    "a river": (
        False,
        [slab(-5, 2), slab(2, 10, -3), slab(10, 15), Water(position=(0, -0.2, 6), size=(12, 8))],
    ),
}


@pytest.mark.parametrize("name", LEVELS)
def test_what_stops_the_player(name):
    passable, objects = LEVELS[name]
    assert can_reach(objects) == passable


@pytest.mark.parametrize(("height", "climbable"), [(0.3, True), (1.0, True), (2.0, False), (-8, True)])
def test_a_ledge_is_climbed_up_to_a_jump_and_dropped_from_any_height(height, climbable):
    assert can_reach([slab(-5, 8), slab(8, 25, height, depth=3)], (0, height, 20)) == climbable


@pytest.mark.parametrize("way_up", [Ramp, Stairs])
def test_a_floor_above_the_start_is_reached_only_by_a_way_up(way_up):
    storeys = [FLOOR, slab(-5, 5, 4, depth=0.2)]
    assert not can_reach(storeys, (0, 4, 0))
    assert can_reach([*storeys, way_up(position=(3, 2, 8), size=(2, 4, 6), rotation=(0, 180, 0))], (0, 4, 0))


def test_a_far_goal_is_settled_without_surveying_the_plain():
    plain, tower = slab(-500, 500, width=1000), slab(398, 402, 6, width=4, depth=6)
    level = Level(
        player=Start(position=(0, 0, 0)), objects=(plain, tower, slab(99, 100, 3, width=30, depth=3))
    )
    ground = Ground(Kit(level, {}, {}))
    reachability = Reachability(ground, Walker(0, 0, 0, grounded=True))
    assert reachability.can_reach(Goal((0, 0, 390), 1))
    assert not reachability.can_reach(Goal((0, 6, 400), 1))
    table = ground.walk_map.table
    assert len(table.baked) < 0.05 * (table.last - table.first + 1).prod()
