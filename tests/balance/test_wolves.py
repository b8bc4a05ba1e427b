"""The bundled wolves hunt as a pack."""

import numpy as np
import pytest

from brodilka.core.clock import TICK
from brodilka.core.compass import facing
from brodilka.lab.testing import arena, run, spawn, ticks
from tests.ai.cast import kinds


def hunt(seed, wolves, *prey):
    """Hungry wolves in the first rows, 26 m from the prey on some bearing."""
    east, north = facing(bearing := 47.0 * seed)
    pack = spawn((-26 * east, 0, -26 * north), "wolf", bearing, count=wolves, radius=2)
    world = arena(pack, *prey, player=(-190, 0, -190), floor=400, seed=seed)
    world.creatures.crowd.facts["empty"][:wolves] = 0.65
    return world


@pytest.mark.parametrize("seed", range(4))
def test_the_pack_picks_one_goat_spreads_round_it_and_all_feed(seed):
    world = hunt(seed, 4, spawn((0, 0, 0), "goat", count=8, radius=3))
    creatures = world.creatures
    next(True for _ in ticks(world, 20) if "chase" in creatures.activity[:4])
    (goat,) = set(creatures.column("target")[:4])
    east, _, north = (creatures.position[:4] - creatures.position[goat]).T
    bearings = np.sort(np.degrees(np.arctan2(east, north)))
    assert np.diff(bearings, append=bearings[0] + 360).max() < 180  # it is inside their ring
    assert [kill.row for kill in kinds(run(world, 25), "killed")] == [goat]
    assert creatures.facts["empty"][:4].max() < 0.4


@pytest.mark.parametrize(("run_speed", "is_caught"), [(4.5, True), (8, False)])
def test_a_wolf_runs_down_a_slow_goat_and_gives_up_on_a_fast_one(run_speed, is_caught):
    world = hunt(1, 1, spawn((0, 0, 0), "goat", run_speed=run_speed, view_angle=360))
    creatures = world.creatures
    next(True for _ in ticks(world, 30) if creatures.activity[0] == "chase")
    seconds = next(at * TICK for at, _ in enumerate(ticks(world, 60)) if creatures.activity[0] != "chase")
    assert 3 < seconds < 15 and creatures.alive[1] != is_caught
    assert not any(creatures.activity[0] == "chase" for _ in ticks(world, 10))


def test_fed_wolves_leave_goats_and_the_player_alone():
    world = arena(spawn((0, 0, 6), "wolf", count=4, radius=2), spawn((0, 0, 24), "goat", count=4, radius=2))
    world.creatures.crowd.facts["empty"][:4] = 0
    assert not kinds(run(world, 40), "strike")
