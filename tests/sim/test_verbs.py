"""Calling, sending, throwing, creeping and dodging, on real ground and at random angles."""

import math

import numpy as np
import pytest

from brodilka import BadInput, Command, World
from brodilka.ai.records.fields import PLAYER
from brodilka.content.level.light import Light
from brodilka.content.level.objects import Fire, Hint, Item, Pickup, Plate
from brodilka.lab.pointing import look_at
from brodilka.lab.testing import block, run
from brodilka.sim.recording import Recorder
from tests.sim.brawl import SAMPLES
from tests.species import arena, spawn, variant

ANGLES = np.random.default_rng(5).uniform(0, 360, 3).tolist()
BLIND = {"view_distance": 0, "hearing": 0, "walk_speed": 0, "run_speed": 0}


def at(angle, metres):
    return metres * math.sin(math.radians(angle)), 0.0, metres * math.cos(math.radians(angle))


def do(world, target, seconds=1.0, **verbs):
    return world.step(look_at(world, target, **verbs)) + run(world, seconds)


def kinds(events, kind):
    return [event for event in events if event.kind == kind]


def gap(world, row, point):
    return math.dist(world.creatures.position[row], point)


def party(*objects, count=1, traits=None, **options):
    """The first rows are companions, standing behind the player."""
    world = arena(
        spawn((0, 0, -3), "helper", count=count, radius=count - 1, **traits or {}), *objects, **options
    )
    for row in range(count):
        do(world, row, call=True)
    assert world.creatures.companion[:count].all()
    return world


@pytest.mark.parametrize("angle", ANGLES)
def test_a_call_brings_the_one_that_is_looked_at_and_not_its_neighbour(angle):
    world = arena(spawn(at(angle, 12), "helper"), spawn(at(angle + 7, 12), "helper"))
    events = do(world, 0, 4, call=True)
    assert [(it.row, it.text) for it in kinds(events, "joined")] == [(0, world.name_of(0))]
    assert world.creatures.companion.tolist() == [True, False]
    assert gap(world, 0, (0, 0, 0)) < 3 < 11 < gap(world, 1, (0, 0, 0))


def test_a_call_at_the_ground_addresses_those_round_the_spot():
    world = arena(*(spawn((x, 0, 8), "helper") for x in (-1.5, 1.5, 6)))
    do(world, (0, 0, 8), call=True)
    assert world.creatures.companion.tolist() == [True, True, False]


def test_a_companion_keeps_up_round_a_wall_that_hides_the_player():
    world = party(block((0, 1.5, 8), (14, 3, 0.5)))
    world.player.place((0, 0, 20))
    run(world, 14)
    assert gap(world, 0, (0, 0, 20)) < 3


@pytest.mark.parametrize("angle", ANGLES)
def test_one_that_is_sent_goes_there_and_waits_until_it_is_called(angle):
    world = party()
    do(world, at(angle, 14), 60, send=True)
    assert gap(world, 0, at(angle, 14)) < 1 and world.creatures.companion[0]
    do(world, at(angle + 180, 3), 5, call=True)
    assert gap(world, 0, (0, 0, 0)) < 3


def test_a_stranger_takes_no_order():
    world = arena(spawn((0, 0, -3), "helper"))
    assert kinds(do(world, (0, 0, 10), 4, send=True), "sent")[0].amount == 0
    assert gap(world, 0, (0, 0, -3)) < 0.1


def test_a_party_can_be_split_between_two_plates_that_are_only_roughly_aimed_at():
    plates = (
        Plate(position=(-6, 0, 9), radius=0.6, weight=50),
        Plate(position=(6, 0, 9), radius=0.6, weight=50),
    )
    world = party(*plates, count=2)
    do(world, (-6, 0, 11), 5, send=True)
    do(world, 0, 5, call=True)
    do(world, (6.5, 0, 11), 5, send=True)
    assert len(world.rules.state.pressed) == 2 and gap(world, 0, (6, 0, 9)) < 0.6


@pytest.mark.parametrize(("max_leap", "crosses"), [(0, False), (1.5, True)])
def test_only_a_leaper_crosses_a_gap_and_the_other_comes_back(max_leap, crosses):
    banks = block((0, -0.5, -2), (12, 1, 12)), block((0, -0.5, 9), (12, 1, 7.6))
    world = party(*banks, floor=0, traits={"max_leap": max_leap})
    events = do(world, (0, 0, 8), 10, send=True)
    assert (gap(world, 0, (0, 0, 8)) < 1) == crosses != bool(kinds(events, "unreachable"))
    assert crosses or world.creatures.activity[0] == "follow"


def test_sent_at_a_foe_it_fights_and_then_returns_and_the_ending_says_so():
    world = party(spawn((0, 0, 12), "gunner", **BLIND))
    do(world, 1, 20, send=True)
    assert not world.creatures.alive[1] and gap(world, 0, (0, 0, 0)) < 3
    lines = world.game_master.verdict()[1]
    assert f"{world.name_of(0)} came with you." in lines and "Your companions brought down 1 gunner." in lines


@pytest.mark.parametrize(
    "danger", [spawn((2, 0, 13), "gunner", **BLIND), Fire(position=(0, 0, 13.5), radius=0.5)]
)
def test_a_coward_refuses_a_frightening_order_and_takes_a_safe_one(danger):
    world = party(danger, traits={"cowardice": 0.7})
    assert kinds(do(world, (0, 0, 12), 5, send=True), "refused") and gap(world, 0, (0, 0, 0)) < 3
    assert not kinds(do(world, (0, 0, -12), 5, send=True), "refused") and gap(world, 0, (0, 0, -12)) < 1


@pytest.mark.parametrize(("glow", "goes"), [(0, False), (4, True)])
def test_it_goes_into_the_dark_only_by_the_light_of_one_that_glows(tmp_path, glow, goes):
    lantern = variant(tmp_path, "lantern", "helper", f"glow = {glow}")
    world = party(spawn((1, 0, 3), "lantern"), species=lantern, light=Light(hour=0, moon=0))
    do(world, 1, 2, call=True)
    do(world, (0, 0, 10), 6, send=True)
    assert (gap(world, 0, (0, 0, 10)) < 1.5) == goes


@pytest.mark.parametrize("is_hidden", [False, True])
def test_one_that_saw_its_kin_die_for_the_player_does_not_come(is_hidden):
    wall = [block((-3, 1, -3), (0.3, 2, 5))] * is_hidden
    world = party(spawn((-6, 0, -3), "helper"), spawn((20, 0, 20), "gunner", **BLIND), *wall)
    name = world.name_of(0)
    world.damage(0, 100, by=2)
    assert kinds(run(world, 1), "companion_died")[0].text == name
    world.player.place((-6, 0, 3))
    do(world, 1, call=True)
    assert world.creatures.companion[1] == is_hidden
    assert f"{name} fell to the gunner." in world.game_master.verdict()[1]


def test_a_companion_that_the_player_strikes_leaves_them():
    world = party()
    world.damage(0, 15)
    assert kinds(run(world, 2), "parted") and not world.creatures.companion[0]


@pytest.mark.parametrize("has_foe", [True, False])
def test_a_swing_at_a_foe_spares_the_companion_beside_it(has_foe):
    world = party(spawn((0.6, 0, 1.5 if has_foe else 15), "gunner", **BLIND))
    world.send([0], (-0.5, 0, 1.2))
    run(world, 5)
    events = world.step(Command(weapon="sword")) + run(world, 1)
    events += do(world, (0, 1, 2), swing=True)
    assert {event.row for event in kinds(events, "hurt") if event.by == PLAYER} == {int(has_foe)}


def test_a_key_that_shows_over_a_sill_draws_the_aim():
    world = party(Item(position=(0, 0, 12), kind="key", mass=1), block((0, 0.25, 11), (3, 0.5, 0.1)))
    do(world, (0, 0.6, 12), 12, send=True)
    assert world.items.carried


@pytest.mark.parametrize(("mass", "fetches"), [(5, True), (500, False)])
def test_one_sent_to_an_item_fetches_it_if_it_can_lift_it(mass, fetches):
    world = party(Item(position=(3, 0, 12), kind="key", mass=mass))
    do(world, (3, 0, 12), 10, send=True)
    assert bool(world.items.carried) == fetches


@pytest.mark.parametrize("angle", ANGLES)
def test_a_berry_lands_where_it_is_aimed_and_lures_feeds_and_wins_over(angle):
    world = arena(Pickup(position=(0, 0, 0), item="berries"), spawn(at(angle + 20, 20), "helper"))
    run(world, 0.5)
    world.creatures.crowd.facts["empty"] = 0.9
    events = do(world, at(angle, 16), 12, throw="berry")
    assert (
        math.dist(kinds(events, "landed")[0].position, at(angle, 16))
        < 0.8
        > gap(world, 0, at(angle, 16)) - 0.7
    )
    assert (world.player.berries, len(kinds(events, "fed")), len(world.berries)) == (2, 5, 0)
    assert world.creatures.opinion[0] > 0.8 and world.creatures.facts["empty"][0] < 0.3
    assert "was fed by you" in world.explain(0).opinion


def test_berries_run_out_and_their_bush_bears_again():
    world = arena(Pickup(position=(0, 0, 0), item="berries", regrow=10))
    run(world, 0.5)
    events = run(world, 2, Command(throw="berry"))
    assert len(kinds(events, "threw")) == 3 and kinds(events, "no_berries")
    run(world, 8)
    assert world.player.berries == 3


def test_a_stone_is_heard_where_it_lands_even_off_a_wall():
    world = arena(
        block((0, 2, 18), (8, 4, 1)),
        spawn((8, 0, 14), "helper", hearing=1),
        spawn((0, 0, -2), "helper", hearing=1),
    )
    landed = kinds(do(world, (0, 3, 17.5), 2.5, throw="stone"), "landed")[0].position
    assert 15 < landed[2] < 17.5 and abs(landed[1]) < 0.05
    assert (world.creatures.facts["noise"] > 0).tolist() == [True, False]


@pytest.mark.parametrize("creep", [False, True])
def test_creeping_hides_the_player_from_eyes_and_ears(creep):
    world = arena(spawn((0, 0, 10), "helper"), spawn((2.2, 0, 1), "helper", hearing=1, view_distance=0))
    run(world, 1, Command(forward=1, creep=creep))
    assert (world.creatures.facts["aware"] > 0).tolist() == [not creep] * 2


@pytest.mark.parametrize("dodges", [False, True])
def test_a_dodge_gets_through_a_bolt(dodges):
    world = arena(spawn((0, 0, 6.5), "gunner", heading=180))
    while not len(world.missiles.position) or world.missiles.position[0, 2] > 2.5:
        world.step()
    world.missiles.flying[0].velocity = tuple(np.subtract((0, 1, 0), world.missiles.position[0]) * 5)
    run(world, 0.4, Command(forward=0.01, dodge=dodges))
    assert (world.player.health == 100) == dodges


def test_a_dodge_does_not_lengthen_a_jump():
    def lands_at(dodge):
        world = arena(block((0, 5, -2), (4, 1, 8)), player=(0, 5.5, -4))
        while world.player.position[1] > 0.1:
            z = world.player.position[2]
            world.step(Command(forward=1, run=True, dodge=dodge and z > 1, jump=z > 1.9))
        return world.player.position[2]

    assert lands_at(True) < lands_at(False) + 0.3


def test_the_flame_runs_out_of_fuel_and_a_can_fills_it():
    world = arena(Pickup(position=(0, 0, 0)), Pickup(position=(0, 0, -6), item="fuel"))
    assert kinds(run(world, 11, Command(swing=True, pitch=40)), "out_of_fuel") and not world.player.flaming
    run(world, 2, Command(forward=-1))
    assert world.player.fuel == 1


@pytest.mark.parametrize("armour", [0.2, 0.4])
def test_a_missile_glances_off_enough_armour(tmp_path, armour):
    gunner = variant(
        tmp_path,
        "gunner",
        "gunner",
        'missile.stopped_by = 0.3\nrelations = { helper = "enemy", player = "ignore" }',
    )
    world = arena(
        spawn((0, 0, 12), "gunner", heading=180), spawn((0, 0, 7), "helper", armour=armour), species=gunner
    )
    events = run(world, 5)
    assert bool(kinds(events, "deflected")) == (armour > 0.3) != bool(kinds(events, "hurt"))


def test_in_a_lull_a_gunner_circles(tmp_path):
    world = arena(spawn((0, 0, 6), "gunner", heading=180))
    run(world, 1.5)
    while not world.game_master.pacing.lull:
        world.game_master.pacing.player_hurt(10)
        world.step()
    run(world, 1)
    start = world.creatures.position[0].copy()
    run(world, 1.5)
    assert world.game_master.pacing.lull and gap(world, 0, start) > 1.5 and 4 < gap(world, 0, (0, 0, 0)) < 8


def test_a_hint_comes_only_to_one_who_lingers_with_the_thing_undone():
    hints = [Hint(position=(0, 0, 0), text="", after=10, until=flag) for flag in ("early", "late")]
    rules = [
        {"when": {"after": after}, "do": [{"set": flag}]} for flag, after in (("early", 5), ("late", 50))
    ]
    world = arena(*hints, rules=rules)
    assert not kinds(run(world, 9), "hint")
    assert [world.kit.level.objects[it.row].until for it in kinds(run(world, 30), "hint")] == ["late"]
    with pytest.raises(
        BadInput, match=r'objects\[1\].until: no rule sets the flag "erly"; did you mean "early"'
    ):
        arena(Hint(position=(0, 0, 0), text="", until="erly"), rules=rules)


def test_a_species_may_keep_its_own_fact_that_has_a_built_in_name(tmp_path):
    mourner = variant(tmp_path, "mourner", "helper", "own_traits.grief = { value = 1 }")
    world = arena(spawn((0, 0, 5), "mourner"), species=mourner)
    do(world, 0, call=True)
    assert not world.creatures.companion[0] and world.creatures.trait("grief")[0] == 1


def test_every_verb_is_replayed_and_saved(tmp_path):
    recorder = Recorder(world := party(Pickup(position=(0, 0, 0), item="berries"), count=2))
    for verb in (
        {"send": True},
        {"dodge": True},
        {"throw": "stone"},
        {"call": True},
        {"creep": True},
        {"throw": "berry"},
    ):
        run(world, 0.5, look_at(world, (4, 0, 16), right=1, **verb))
    assert world.throws.flying
    recorder.save(tmp_path / "run.replay")
    world.save(tmp_path / "run.save")
    replay, resumed = Recorder.load(tmp_path / "run.replay"), World.load(tmp_path / "run.save")
    replay.seek(replay.last_tick)
    for it in world, resumed, replay.world:
        run(it, 5)
    assert world.digest() == resumed.digest() == replay.world.digest() and replay.first_difference is None


def test_a_program_calls_and_sends_by_row_and_that_is_replayed(tmp_path):
    recorder = Recorder(
        world := arena(spawn((0, 0, 9), "helper", count=3, radius=2), spawn((9, 0, 0), "gunner", **BLIND))
    )
    world.call([0, 1])
    run(world, 1)
    world.send([0, 2], (-12, 0, 0))
    world.send(1, 3)
    run(world, 12)
    assert gap(world, 0, (-12, 0, 0)) < 1 < 10 < gap(world, 2, (-12, 0, 0)) and not world.creatures.alive[3]
    recorder.save(tmp_path / "run.replay")
    replay = Recorder.load(tmp_path / "run.replay")
    replay.seek(replay.last_tick)
    assert replay.world.digest() == world.digest()
    with pytest.raises(BadInput, match="to"):
        world.send(0, "there")


@pytest.mark.parametrize("seed", range(3))
def test_a_party_does_not_jam_in_a_narrow_door(seed):
    walls = (block((side * 10.5, 1.5, 0), (20, 3, 0.8)) for side in (-1, 1))
    world = arena(
        spawn((seed - 1, 0, -5), "helper", count=16, radius=3), *walls, floor=40, player=(0, 0, -9), seed=seed
    )
    world.call(range(16))
    run(world, 1)
    world.player.place((4 * seed - 4, 0, 10))
    run(world, 25)
    assert world.creatures.position[:, 2].min() > 0.4


def test_a_version_3_save_keeps_its_companions_and_the_berry_in_the_air():
    world = World.load(SAMPLES / "verbs-v3.save")
    assert world.game_master.verdict()[1][1:] == [
        "Filet and Wiletta came with you all the way from the field.",
        "Lumey died in the field.",
    ]
    assert (world.kit.level.music, world.player.berries) == ("night", 2)
    assert kinds(run(world, 5), "landed")[-1].text == "berry" and gap(world, 0, (-8, 0, 8)) < 1


def test_a_version_3_replay_keeps_every_verb():
    replay, events = Recorder.load(SAMPLES / "verbs-v3.replay"), []
    while replay.world.tick < replay.last_tick:
        events += replay.advance()
    assert {"sent", "dodge", "called"} <= {event.kind for event in events}
    assert [event.text for event in kinds(events, "threw")] == ["stone", "stone", "berry"]
    assert replay.command_at(100).creep and replay.world.creatures.column("sent_x")[0] == -8


def test_the_ending_does_not_say_that_one_left_far_behind_came_along():
    world = party()
    do(world, (0, 0, 14), 5, send=True)
    world.player.place((0, 0, -25))
    run(world, 2)
    assert f"{world.name_of(0)} stayed behind, waiting for you." in world.game_master.verdict()[1]
