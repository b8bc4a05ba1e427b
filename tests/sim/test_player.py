import math
import subprocess
import sys

import pytest

from brodilka import BadInput, Command
from brodilka.content.level.objects import Beacon, Fire, Hint, Pickup
from brodilka.lab.testing import block, run, ticks
from tests.ai.cast import PLACID, ROOTED, kinds
from tests.species import arena, spawn

DUMMY = PLACID | ROOTED | {"health": 1000, "armour": 0}


def test_importing_the_game_opens_no_window():
    code = "import sys; from brodilka import World, Command, load_level; sys.exit('ursina' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_sword_hits_what_is_ahead_and_in_reach_but_not_through_a_wall():
    grazers = [spawn(at, **DUMMY) for at in ((0, 0, 1.5), (0, 0, -1.5), (0, 0, 3.5), (1.4, 0, 1.3))]
    world = arena(*grazers, block((1.2, 1, 0.8), (1.4, 2, 0.05)))
    world.step(Command(swing=True))
    run(world, 1)
    assert world.creatures.health.tolist() == [975, 1000, 1000, 1000]
    assert world.creatures.position[0, 2] > 2


def test_armour_takes_its_share_of_a_blow():
    world = arena(spawn((0, 0, 9), **DUMMY | {"armour": 0.4}))
    world.damage(0, 50)
    assert world.creatures.health[0] == 970


@pytest.mark.parametrize("is_found", [True, False])
def test_the_flamethrower_must_be_found_and_then_burns_from_afar(is_found):
    world = arena(spawn((0, 0, 4), **DUMMY), Pickup(position=(0 if is_found else 9, 0, 0)))
    run(world, 1, Command(weapon="flamethrower", swing=True))
    assert (world.creatures.health[0] < 1000) == (len(world.fires.discs) > 0) == is_found


def test_flame_stops_at_a_wall():
    world = arena(spawn((0, 0, 3.4), **DUMMY), block((0, 2, 3), (9, 4, 0.05)), Pickup(position=(0, 0, 0)))
    run(world, 2, Command(swing=True))
    assert world.player.flaming
    assert world.creatures.health[0] == 1000


def test_death_returns_the_player_to_the_last_beacon():
    world = arena(Beacon(position=(0, 0, 10)), Beacon(position=(20, 0, 0)), Fire(position=(-20, 0, 0)))
    world.player.place((0, 0, 9))
    assert len(kinds(run(world, 3.5), "beacon_lit")) == 1
    world.player.place((-20, 0, 0))
    assert kinds(run(world, 8), "player_died")
    assert (world.player.position, world.player.health) == (pytest.approx([0, 0, 9], abs=0.01), 100)
    world.player.place((19, 0, 0))
    assert kinds(run(world, 3.5), "finished")


@pytest.mark.parametrize(("kind", "event"), [(Beacon, "beacon_lit"), (Pickup, "pickup")])
@pytest.mark.parametrize(("height", "is_seen"), [(0.5, True), (1.8, False)])
@pytest.mark.parametrize("angle", [0, 37, 200])
def test_nothing_is_lit_or_taken_through_a_wall(kind, event, height, is_seen, angle):
    x, z = math.sin(math.radians(angle)), math.cos(math.radians(angle))
    wall = block((0.6 * x, height / 2, 0.6 * z), (10, height, 0.1), (0, angle, 0))
    assert bool(kinds(run(arena(wall, kind(position=(1.2 * x, 0, 1.2 * z))), 4), event)) == is_seen


@pytest.mark.parametrize(("beacon", "is_lit"), [((0, 2.2, 0), False), ((1.5, 0, 0), True)])
def test_a_beacon_is_not_lit_through_a_floor_but_is_when_sunk_in_an_altar(beacon, is_lit):
    storey, altar = block((0, 2.1, 0), (9, 0.2, 9)), block((1.5, 0.5, 0), (1, 1, 1))
    assert bool(kinds(run(arena(storey, altar, Beacon(position=beacon)), 4), "beacon_lit")) == is_lit


@pytest.mark.parametrize("jumps", [False, True])
def test_a_beacon_on_a_narrow_walkway_is_the_checkpoint(jumps):
    walkway = block((0, -0.5, 20), (1.2, 1, 36))
    world = arena(walkway, Beacon(position=(0, 0, 30)), Fire(position=(3, 0, -3)), floor=8)
    run(world, 8.5, Command(forward=1))
    assert kinds(run(world, 5, Command(jump=jumps)), "beacon_lit")
    for doom in (3, 0, -3), (9, 0, 30):
        world.player.place(doom)
        assert any(kinds(events, "player_returned") for events in ticks(world, 10))
        run(world, 1)
        assert world.player.grounded and world.player.position == pytest.approx([0, 0, 30], abs=0.5)


def test_a_beacon_cannot_be_lit_under_attack():
    world = arena(Beacon(position=(0, 0, 1)), spawn((0, 0, 4), "chaser", bite=0))
    assert not kinds(run(world, 6), "beacon_lit")
    world.damage(0, 100)
    assert kinds(run(world, 4), "beacon_lit")


def test_a_hint_shows_once_for_each_visit():
    world = arena(Hint(position=(0, 0, 4), text="Hello", radius=2))
    assert len(kinds(run(world, 3, Command(1)) + run(world, 3, Command(-1)), "hint")) == 2


def test_nonsense_is_refused_and_changes_nothing():
    world = arena(spawn((0, 0, 9)))
    before = world.digest()
    for mistake, message in (
        (lambda: world.step(Command(heading=math.nan)), "not finite"),
        (lambda: world.damage(1, 5), "no creature 1"),
        (lambda: world.damage(0, -5), "zero or more"),
        (lambda: world.set_trait(0, "cowardice", 2), "from 0 to 1"),
        (lambda: world.move_to([4], (0, 0, 0)), "no creature 4"),
    ):
        with pytest.raises(ValueError, match=message):
            mistake()
    with pytest.raises(BadInput, match='did you mean "grazer"'):
        world.game_master.threat("grazers")
    assert world.digest() == before
