"""Each of the valley's obstacles has its answers, none falls to walking, and no loss is for good."""

from functools import cache

import pytest
from msgspec.structs import replace

from brodilka import World
from brodilka.content.level.objects import Beacon, Spawn, Start
from brodilka.lab.testing import run
from tests.journey import valley
from tests.journey.hiker import Hiker, idle, play
from tests.journey.valley import is_lit

slow = pytest.mark.slow
BEACONS = "Meadow", "Terraces", "Chasm", "Yard", "Way out"


@cache
def untouched():
    return World("valley")


def placed(position, *spawns, seed=1, lit=(), crates=(), heading=0):
    """The valley with only these spawns' creatures, which is quicker."""
    level = untouched().kit.level
    objects = tuple(
        replace(it, count=0) if isinstance(it, Spawn) and not it.waits and it.name not in spawns else it
        for it in level.objects
    )
    start = Start(position=position, heading=heading)
    world = World(replace(level, player=start, objects=objects), seed, ground=untouched().ground)
    world.quest.lit.update(at for at, it in enumerate(objects) if isinstance(it, Beacon) and it.name in lit)
    for crate in crates:
        world.items.give(Hiker(world).index(crate))
    return world


def at_the_grove(*spawns):
    return placed((-21, 0.9, 56), *spawns, lit=BEACONS[:4])


@pytest.mark.parametrize(
    ("beacon", "script", "start", "spawns"),
    [
        ("Meadow", valley.meadow_by_bug, (4, 1.2, -45), ["The great herd"]),
        ("Meadow", valley.meadow_by_crate, (0, 5, -60), []),
        ("Terraces", valley.terraces_by_berry, valley.TERRACE_FOOT, []),
        ("Terraces", valley.terraces_by_crates, (-56, 1, -30), []),
        ("Chasm", valley.chasm_by_springer, (-30, 0.9, -15), ["Springers"]),
        ("Chasm", valley.chasm_by_crate, (-56, 1, -30), []),
        ("Yard", valley.yard_by_ironbacks, valley.NORTH_LANDING, ["Ironbacks", "Yard guard"]),
        ("Yard", valley.yard_by_sword, (10, 1.4, 48), ["Yard guard"]),
        pytest.param("Yard", valley.yard_by_stones, valley.NORTH_LANDING, ["Yard guard"], marks=slow),
        ("Way out", valley.grove_by_tiny, (-2, 1, 31), ["Tiny ones"]),
        ("Way out", valley.grove_by_keeper, (-21, 0.9, 56), ["Key keeper"]),
    ],
)
def test_an_answer(beacon, script, start, spawns):
    world = placed(start, *spawns, lit=BEACONS[: BEACONS.index(beacon)])
    play(world, script, 2)
    assert is_lit(world, beacon)


@pytest.mark.parametrize(
    ("plate", "beacon"), [("Meadow plate", "Meadow"), ("Heavy plate", "Terraces"), ("Far plate", "Chasm")]
)
def test_the_player_cannot_press_a_plate_and_outrun_its_door(plate, beacon):
    def dash(hiker):
        yield from hiker.wait(3)
        if plate == "Far plate":
            yield from valley.hop(hiker, (3.2, 0.3, -2.6), -5.2)
            yield from valley.stride(hiker, (0, 1, -5), run=True)
        if plate == "Meadow plate":
            yield from valley.stride(hiker, (13, 2, -24.5), run=True)
        yield from valley.stride(hiker, hiker.place(beacon), run=True, jump=True)
        yield from hiker.wait(4)

    world = placed(Hiker(untouched()).place(plate))
    play(world, dash, 1)
    assert not world.quest.lit and not world.rules.state.flags


def test_the_north_bridge_waits_for_the_beacons_behind():
    for lit, falls in (("Meadow", "Chasm"), False), (BEACONS[:3], True):
        run(world := placed((0, 1, 7), lit=lit), 1)
        assert world.is_open("North bridge") == falls


def test_the_last_gate_needs_a_key_and_the_yard():
    for key, lit, opens in (False, BEACONS[:4], False), (True, BEACONS[:3], False), (True, BEACONS[:4], True):
        run(world := placed((-28, 0.9, 57), lit=lit, crates=["Grove key"] * key), 1)
        assert world.is_open("Last gate") == opens


def test_the_fold_fills_again_when_its_stout_ones_are_dead():
    run(world := placed(valley.TERRACE_FOOT), 1)
    assert len(world.creatures) >= 3
    for row in range(len(world.creatures)):
        world.damage(row, 1000, by=None)
    play(world, valley.terraces_by_berry, 2)
    assert is_lit(world, "Terraces")


def test_the_keepers_key_outlasts_its_keeper():
    run(world := at_the_grove("Key keeper"), 1)
    world.damage(0, 1000)
    play(world, valley.grove_by_keeper, 2)
    assert world.quest.finished


def test_crates_and_keys_are_left_behind():
    run(world := placed((-28, 0.9, 63), crates=["Camp crate", "Grove key"]), 1)
    assert not world.items.carried


@slow
def test_berries_and_a_mate_give_the_lantern_bug_young_that_glow():
    def ticks_taken(seed, without):
        play(world := placed((-47, 1.3, -32), "Terrace bugs", seed=seed), valley.breed_a_lantern, 2, without)
        assert without or Hiker(world).with_part("lantern").sum() > 1
        return world.tick

    fed, unfed = (sum(ticks_taken(seed, without) for seed in (1, 2, 3)) for without in (None, "berry"))
    assert fed < 0.7 * unfed


def test_only_keys_are_named_on_arrival():
    hints = [it for it in untouched().kit.level.objects if type(it).__name__ == "Hint"]
    assert all(it.until and it.after >= 20 for it in hints if it.name.endswith(("nudge", "answer")))
    assert all("{" in it.text or it.name == "Lighting" for it in hints if it.after < 20)


@slow
@pytest.mark.parametrize("verb", valley.TRIALS)
def test_an_obstacle_needs_its_verb(verb):
    script, is_done = valley.TRIALS[verb]
    for without in None, verb:
        play(world := World(untouched().kit, 1, ground=untouched().ground), script, 1.3, without)
        assert is_done(world) == (without is None)


@slow
def test_sheathing_waiting_and_walking_does_not_cross_the_chasm():
    play(world := World(untouched().kit, 1, ground=untouched().ground), idle, 4)
    assert not is_lit(world, "Chasm")


@slow
def test_the_unseen_player_kills_nothing_and_is_hardly_seen():
    play(world := World(untouched().kit, 1, ground=untouched().ground), valley.unseen, 10)
    judge = world.game_master
    assert world.quest.finished and not judge.kills and len(judge.chronicle.spotted_by) <= 1
    assert judge.verdict()[0] == "The Unseen"
