import numpy as np
import pytest

from brodilka import Command
from brodilka.content.level.objects import Spawn
from brodilka.lab.testing import block, run, ticks
from tests.ai.cast import FIERCE, PLACID, activities, distances
from tests.species import arena, spawn


def noticing(player, *scenery, seconds=1.5, count=1, **traits):
    """The share of ticks on which grazers at the origin, facing +Z, notice the player."""
    traits = PLACID | {"view_distance": 10, "view_angle": 90, "size": 0.2} | traits
    world = arena(spawn((0, 0, 0), heading=0, count=count, **traits), *scenery, player=player)
    run(world, 0.2)
    return np.mean([world.creatures.notices_player.mean() for _ in ticks(world, seconds)])


@pytest.mark.parametrize("player", [(0, 0, 10.5), (0, 0, -10.5)])
def test_beyond_the_distance_the_player_does_not_exist(player):
    assert noticing(player, sixth_sense=1) == 0


def test_player_in_the_cone_and_the_circle_is_seen():
    assert noticing((0, 0, 9.5)) == noticing((4, 0, 5)) == 1
    assert noticing((5, 0, 4)) == 0


def test_sixth_sense_finds_a_player_behind_more_readily_as_it_rises():
    shares = [noticing((0, 0, -5), sixth_sense=sense, count=40) for sense in (0, 0.3, 0.6, 0.9, 1)]
    assert (shares[0], shares[-1]) == (0, 1)
    assert np.all(np.diff(shares) > 0)


def test_a_wall_hides_the_player():
    assert noticing((0, 0, 6), block((0, 1.5, 3), (8, 3, 0.1))) == 0


def test_the_cone_has_a_top():
    perch = block((0, 5.95, 3.2), (0.5, 0.1, 0.5))
    assert noticing((0, 6, 3), perch) == 0
    assert noticing((0, 6, 3), perch, view_angle=170) == 1


def test_chaser_goes_to_where_it_last_noticed_the_player():
    world = arena(spawn((0, 0, 10), heading=180, **FIERCE, view_distance=12))
    run(world, 0.3)
    world.player.place((28, 0, 28))
    run(world, 4)
    assert np.linalg.norm(world.creatures.position[0]) < 1.5
    run(world, 12)
    assert world.creatures.activity[0] != "attack"


@pytest.mark.parametrize(
    ("distance", "wall", "ambush", "wakes"),
    [(9, False, False, True), (16, False, False, False), (9, True, False, False), (4, True, False, True),
     (4, True, True, False), (9, False, True, True)],
)  # fmt: skip
def test_noise_wakes_sleepers_but_walls_muffle_it_and_ambushers_wait(distance, wall, ambush, wakes):
    sleeper = Spawn(position=(0, 0, distance), species="gunner", heading=0, ambush=ambush)
    world = arena(sleeper, *[block((0, 2, 2.5), (20, 4, 0.2))] * wall)
    activities(world, 0.5, Command(swing=True))
    assert (world.explain(0).facts["aware"] > 0) == wakes
    assert distances(world)[0] > 2
