import numpy as np
import pytest

from brodilka import Command
from brodilka.content.level.objects import Food
from brodilka.core.tables import columns
from brodilka.lab.observer import Observer
from brodilka.lab.testing import block, ticks
from brodilka.lab.tracks import Tracks
from tests.species import arena, spawn

COWARD = {"cowardice": 1, "aggression": 0, "sixth_sense": 0}


def observed(world, seconds, play=None):
    observer = Observer(world)
    for events in ticks(world, seconds, play):
        observer.watch(events)
    return observer


def test_a_flight_from_the_player_has_a_distance_and_one_caught_from_kin_has_none():
    seers = [spawn((x, 0, 7), heading=180, view_distance=8, **COWARD) for x in (-0.7, 0, 0.7)]
    blind = spawn((0, 0, 9.5), heading=180, view_distance=0, **COWARD)
    grazers = observed(arena(*seers, blind), 2).species()["grazer"]
    assert (grazers.flights, grazers.flights_from_player) == (4, 3)
    assert grazers.flight_distance["median"] == pytest.approx(7, abs=0.2)
    assert grazers.activities["flee"] > 0.5 and sum(grazers.activities.values()) == pytest.approx(
        1, abs=0.001
    )


def test_a_creature_that_is_held_back_counts_as_stuck():
    def hold_the_first(world):
        columns(world.creatures.crowd.bodies, "x", 3)[0] = (0, 0, 10)

    world = arena(spawn((0, 0, 10), view_distance=0), spawn((5, 0, 10), view_distance=0))
    world.move_to([0], (0, 0, 25))
    world.move_to([1], (5, 0, 25))
    assert observed(world, 7, hold_the_first).was_stuck.tolist() == [True, False]


def test_a_creature_that_ends_up_far_below_counts_as_a_fall():
    observer = Observer(world := arena(spawn((0, 0, 10), max_drop=1), spawn((5, 0, 10), max_drop=5)))
    world.creatures.crowd.bodies["y"] -= 3
    observer.watch([])
    assert observer.falls.tolist() == [1, 0]


def test_the_player_falling_off_is_counted_and_the_return_is_not_walked():
    player = observed(arena(floor=6), 2.5, Command(forward=1)).player()
    assert (player.falls, player.deaths) == (1, 0) and player.walked == pytest.approx(3.5 * 2.5, abs=1)


@pytest.mark.parametrize(("lap", "speed"), [(1.5, 3), (6, 8), (15, 4)])
def test_a_creature_that_is_set_back_again_and_again_counts_as_stuck(lap, speed):
    def set_back(world):
        if world.creatures.position[0, 2] < 20 - lap:
            world.creatures.crowd.bodies["z"][0] = 20

    world = arena(spawn((0, 0, 20), "chaser", run_speed=speed), spawn((9, 0, 20), "chaser", bite=0))
    assert observed(world, 30, set_back).was_stuck.tolist() == [True, False]


def test_to_and_fro_is_not_stuck_when_it_is_a_patrol_or_a_chase():
    def play(world):
        if world.tick % 35 == 0:
            world.move_to([0], (20, 0, 20 * (-1) ** (world.tick // 35)))
        return Command(forward=1, heading=world.tick * 2, run=True)

    world = arena(spawn((20, 0, 0), view_distance=0), spawn((0, 0, 9), "chaser", bite=0, run_speed=2))
    assert not observed(world, 40, play).was_stuck.any()
    assert world.creatures.stride.min() > 50


def test_grazing_and_queueing_at_a_door_are_not_stuck():
    door = block((-15.6, 1, 0), (30, 2, 0.4)), block((15.6, 1, 0), (30, 2, 0.4))
    grazers = spawn((15, 0, 15), "forager", count=20, radius=3), Food(position=(15, 0, 15), radius=2)
    world = arena(*door, spawn((0, 0, -8), count=80, radius=5), *grazers, player=(29, 0, -29))
    world.move_to(range(80), (0, 0, 12))
    assert not observed(world, 60).was_stuck.any()
    assert (world.creatures.position[:, 2] > 0).mean() > 0.9


def test_a_row_that_changes_hands_keeps_each_holder_apart():
    world = arena(spawn((0, 0, 7), heading=180, **COWARD), spawn((20, 0, 20), "sheep", view_distance=0))
    observer, tracks = observed(world, 2), Tracks(world, 100)
    world.damage(0, 1000, by=1)
    observer.watch(world.step())
    world.remove([0])
    assert world.spawn("sheep", (-20, 0, -20), count=3, radius=2, view_distance=0).tolist() == [0, 2, 3]
    for events in ticks(world, 1):
        observer.watch(events)
        tracks.watch()
    grazers, sheep = observer.species().values()
    assert (grazers.count, grazers.alive, grazers.flights, grazers.flights_from_player) == (1, 0, 1, 1)
    assert grazers.deaths == {"killed by sheep": 1}
    assert (sheep.at_start, sheep.count, sheep.alive, sheep.born, sheep.flights) == (1, 4, 4, 0, 0)
    assert (
        np.nanmax(np.abs(np.diff(tracks.paths(), axis=0))) < 1 and np.isfinite(tracks.paths()[-1, :4]).all()
    )
