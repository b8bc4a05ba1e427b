from itertools import islice

import numpy as np
import pytest

from brodilka import BadInput
from brodilka.content.level.objects import Beacon, Fire
from brodilka.lab import players
from brodilka.lab.testing import block, run
from tests.species import arena, spawn

WALL = block((0, 2, 5), (20, 4, 1))


def test_a_route_goes_round_a_wall_over_a_gap_and_up_a_ledge():
    world = arena(WALL, block((0, -0.5, 20), (6, 1, 6)), block((0, 0.5, 22), (6, 1, 2)), floor=29)
    events = run(world, 20, players.route([(0, 1, 22)]))
    assert world.player.position == pytest.approx([0, 1, 22], abs=1.1)
    assert "player_returned" not in {event.kind for event in events}


def test_a_route_keeps_out_of_fire():
    world = arena(Fire(position=(0, 0, 5), radius=2))
    events = run(world, 6, players.route([(0, 0, 10)]))
    assert world.player.position[2] > 9 and "player_hurt" not in {event.kind for event in events}


def test_a_route_to_nowhere_is_refused():
    with pytest.raises(BadInput, match="no way to the route's point 0,9,5"):
        run(arena(floor=20), 1, players.route([(0, 9, 5)]))


def test_a_stroller_is_unarmed_covers_ground_and_stays_on_the_platform():
    world = arena(block((0, -6, 0), (60, 1, 60)), floor=14)
    track = np.array(
        [(world.step(command), world.player.position)[1] for command in islice(players.stroll(world), 1000)]
    )
    assert (
        world.player.weapon == "none" and np.ptp(track[:, ::2], axis=0).min() > 4 and track[:, 1].min() > -0.1
    )


def test_a_hunter_goes_round_a_wall_to_its_species_and_spares_the_rest():
    world = arena(
        WALL,
        spawn((0, 0, 10), count=3, radius=2, cowardice=0, aggression=0),
        spawn((8, 0, -8), "sheep"),
        floor=30,
    )
    run(world, 40, players.hunt("grazer"))
    assert world.creatures.alive.tolist() == [False, False, False, True]


def test_a_hunter_gives_up_on_what_it_cannot_get_at():
    calm = {"cowardice": 0, "aggression": 0}
    world = arena(block((0, 3, 5), (4, 6, 4)), spawn((0, 6, 5), **calm), spawn((12, 0, 0), **calm), floor=30)
    run(world, 15, players.hunt("grazer"))
    assert world.creatures.alive.tolist() == [True, False]


def test_a_charge_scatters_a_herd_that_a_standing_player_leaves_be():
    def most_fleeing(script):
        world = arena(spawn((0, 0, 14), count=20, radius=3, aggression=0, predator=0))
        run(world, 2.5, script)
        return (world.creatures.activity == "flee").sum()

    assert most_fleeing(players.charge) >= 10 and most_fleeing(players.stand) == 0


def test_the_beacon_lighter_finishes_a_guarded_level():
    world = arena(
        WALL, Beacon(position=(0, 0, 10)), Beacon(position=(-9, 0, -9)), spawn((2, 0, 11), "chaser"), floor=30
    )
    run(world, 40, players.beacons)
    assert world.quest.finished


@pytest.mark.parametrize("text", ["dance", "hunt", "route:1,2", "route:1,nan,3", "stand:still"])
def test_a_misspelled_player_is_refused(text):
    with pytest.raises(BadInput, match="player: "):
        players.player_named(text)


def test_the_beacon_lighter_goes_round_to_where_it_sees_the_beacon():
    world = arena(block((0, 2, 1), (10, 4, 0.2)), Beacon(position=(0, 0, 1.5)), floor=30)
    run(world, 10, players.beacons)
    assert world.quest.finished and world.player.position[2] > 1
