"""Every condition and deed of a level's rules."""

import json
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from brodilka.content.level.files import decode_level, encode_level
from brodilka.content.level.objects import Beacon, Door, Lever, Plate, Route, Zone
from brodilka.content.level.references import with_name_followed
from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.core.errors import BadInput
from brodilka.lab.testing import block, run
from brodilka.sim.command import Command
from brodilka.sim.recording import Recorder
from brodilka.sim.world import World
from tests.species import arena, spawn

PEN = Zone(name="Pen", position=(10, 1, 10), size=(6, 2, 6))
GATE = Door(name="gate", position=(0, 1, 20), size=(3, 2, 0.3))
AT_ONCE = {"after": 0}


def saying(when, words="yes", **fields):
    return {"when": when, "do": [{"say": words}], **fields}


def said(world, seconds=0.5, play=None):
    return [event.text for event in run(world, seconds, play) if event.kind == "said"]


def named(name, *args, waits=False, **options):
    return replace(spawn(*args, **options), name=name, waits=waits)


def level_with(rules, **fields):
    data = {"version": 2, "player": {"position": [0, 0, 0]}, "objects": [], "rules": rules, **fields}
    return decode_level(json.dumps(data).encode(), Path("farm.json"))


def test_enough_of_a_species_in_a_zone_opens_a_door_once():
    rule = {
        "when": {"in": "pen", "species": "grazer", "at_least": 3},
        "do": [{"open": "gate"}, {"say": "Open"}],
    }
    world = arena(PEN, GATE, spawn((10, 0, 10), count=2, radius=1), spawn((10, 0, 10), "sheep"), rules=[rule])
    assert not said(world) and not world.is_open("gate")
    assert 'no: at least 3 × grazer in "pen" (now 2)' in str(world.explain_rules()[0])
    world.damage(world.spawn("grazer", (11, 0, 11))[0], 1e6, by=None)
    assert not said(world)
    row = world.spawn("grazer", (11, 0, 9))
    assert said(world) == ["Open"] and world.is_open("gate")
    world.remove(row)
    run(world, 0.5)
    world.spawn("grazer", (11, 0, 9))
    assert not said(world) and "fires only once" in world.explain_rules()[0].status


@pytest.mark.parametrize("seed", range(3))
def test_a_zone_at_any_angle_counts_those_within_it(seed):
    dice = np.random.default_rng(seed)
    zones = [
        Zone(name=f"z{at}", position=(x, 1, z), size=(width, 2, depth), rotation=(0, turn, 0))
        for at, (x, z, width, depth, turn) in enumerate(
            dice.uniform((-9, -9, 1, 1, 0), (9, 9, 12, 12, 360), (8, 5))
        )
    ]
    rules = [saying({"in": zone.name, "species": "grazer"}) for zone in zones]
    world = arena(*zones, spawn((0, 0, 0), count=200, radius=14), rules=rules)
    for zone, count in zip(zones, world.rules.readings(), strict=True):
        own = (world.creatures.position - zone.position) @ rotation_matrix(zone.rotation)
        assert count == (np.abs(own[:, ::2]) <= np.array(zone.size[::2]) / 2).all(axis=1).sum()


def test_a_zone_can_count_by_part_by_spawn_and_up_to_a_limit():
    bugs = replace(named("mine", (10, 0, 10), "bug", count=2, radius=1))
    head, other = list(arena().kit.species["bug"].parts.head)[:2]
    rules = [
        saying({"in": "pen", "part": head, "at_least": 2, "at_most": 2}, "part"),
        saying({"in": "pen", "named": "mine", "at_most": 2}, "named"),
        saying({"in": "pen", "at_most": 2}, "too many"),
    ]
    world = arena(PEN, PEN, replace(bugs, head=head), replace(bugs, name="", head=other), rules=rules)
    assert said(world, 0.1) == ["part", "named"]


def test_a_running_player_cannot_slip_through_a_thin_zone_and_a_repeating_rule_fires_again():
    wire = Zone(name="wire", position=(0, 1, 4), size=(9, 2, 0.2))
    world = arena(wire, rules=[saying({"in": "wire", "species": "player"}, repeat=True)])
    for forward in (1, -1) * 3:
        assert said(world, 1.3, Command(forward=forward, run=True)) == ["yes"]


@pytest.mark.parametrize("returns", [False, True])
def test_a_lever_is_thrown_by_walking_up_to_it(returns):
    lever = Lever(name="lever", position=(0, 0, 3), returns=returns)
    rules = [
        saying({"pulled": "lever"}, "on"),
        saying({"all": [{"after": 2}, {"not": {"pulled": "lever"}}]}, "off"),
    ]
    world = arena(lever, rules=rules)
    assert said(world, 2, Command(forward=1)) == ["on"]
    assert said(world, 2, Command(forward=-1)) == ["off"] * returns


def test_a_lever_is_not_thrown_through_a_wall():
    wall, lever = block((0, 1.5, 2.7), (5, 3, 0.1)), Lever(name="lever", position=(0, 0, 3))
    assert not said(arena(wall, lever, rules=[saying({"pulled": "lever"})]), 2, Command(forward=1))


def test_a_plate_answers_to_weight():
    plate = Plate(name="plate", position=(5, 0, 5), radius=3, weight=150)
    world = arena(plate, rules=[saying({"pressed": "plate"}, repeat=True)])
    world.player.place((5, 0, 5))
    assert not said(world)
    row = world.spawn("ally", (6, 0, 5), size=1)
    assert said(world) == ["yes"]
    world.remove(row)
    world.spawn("ally", (6, 0, 5), size=0.5)
    assert not said(world) and not world.rules.state.pressed


def test_a_rule_spawns_sends_and_mourns_named_creatures():
    rules = [
        {"when": {"after": 1}, "do": [{"spawn": "pack"}, {"send": "pack", "to": "pen"}]},
        saying({"in": "pen", "named": "pack", "at_least": 2}, "there"),
        saying({"dead": "pack"}, "dead"),
    ]
    world = arena(
        PEN, named("pack", (10, 0, 0), "ally", count=2, radius=1, waits=True), spawn((-9, 0, 0)), rules=rules
    )
    assert not said(world, 0.9) and len(world.creatures) == 1
    assert said(world, 12) == ["there"]
    world.damage(1, 1e6)
    assert not said(world)
    world.remove(2)
    assert said(world) == ["dead"]


def test_a_deed_that_fails_is_explained_and_the_rest_are_done():
    rule = {"when": AT_ONCE, "do": [{"spawn": "lost"}, {"say": "on"}]}
    world = arena(named("lost", (99, 0, 0), waits=True), rules=[rule])
    assert said(world) == ["on"] and "over the void" in world.explain_rules()[0].status


def test_being_seen_is_remembered_and_the_first_outcome_stands():
    guard = named("guard", (0, 0, 5), "ally", 180, sixth_sense=0)
    rules = [
        {"when": {"seen_by": "guard"}, "do": [{"lose": "Caught"}]},
        {"when": {"after": 3}, "do": [{"win": ""}]},
    ]
    world = arena(guard, block((0, 2, -2), (20, 4, 1)), player=(0, 0, -5), rules=rules)
    run(world, 1)
    assert not world.quest.lost
    world.player.place((0, 0, 2))
    run(world, 3)
    assert world.quest.lost and world.quest.last_words == "Caught" and not world.quest.finished


def test_a_beacon_a_door_the_threat_and_a_win():
    rules = [
        {"when": {"lit": "first"}, "do": [{"open": "gate"}, {"objective": "Go on"}]},
        saying({"open": "gate"}, "open"),
        saying({"trust": "grazer", "above": 0.9}, "trusted"),
        {"when": {"any": [{"threat": "grazer", "above": 0.2}, {"after": 999}]}, "do": [{"win": "Feared"}]},
    ]
    beacons = Beacon(name="first", position=(0, 0, 1)), Beacon(position=(20, 0, 20))
    world = arena(*beacons, GATE, spawn((9, 0, 9)), rules=rules)
    assert said(world, 4) == ["open"] and world.quest.objective == "Go on" and not world.quest.finished
    world.damage(0, 1e6)
    assert [event.kind for event in run(world, 1)].count("finished") == 1 and world.quest.finished


def test_a_rule_makes_a_noise():
    world = arena(PEN, spawn((10, 0, 18), hearing=1), rules=[{"when": AT_ONCE, "do": [{"noise": "pen"}]}])
    run(world, 0.5)
    assert world.creatures.facts["noise"][0] > 0


LOOP = [
    {
        "when": {"not": {"flag": "a"}},
        "do": [{"set": "a"}, {"open": "gate"}, {"spawn": "one"}],
        "repeat": True,
    },
    {"when": {"after": 0.4, "since": "a"}, "do": [{"clear": "a"}, {"close": "gate"}], "repeat": True},
]


def test_a_loop_of_rules_takes_time_and_is_saved_and_rewound(tmp_path):
    world = arena(GATE, named("one", (5, 0, 5), radius=2, waits=True), rules=LOOP)
    recorder = Recorder(world)
    run(world, 1.4)
    world.save(tmp_path / "a.save")
    loaded = World.load(tmp_path / "a.save")
    for one in world, loaded:
        run(one, 1.4)
    assert world.rules.state.firings == [5, 4] and loaded.digest() == (end := world.digest())
    recorder.seek(30)
    assert world.rules.state.firings == [2, 1] and len(world.creatures) == 2
    recorder.seek(recorder.last_tick)
    assert world.digest() == end


def test_rules_are_written_as_they_were_read_whatever_their_case():
    level = level_with(
        [{"WHEN": {"Not": {"In": " Pen", "at_most": 0}}, "do": [{"Win": "Да"}]}], next="b.json"
    )
    assert level.rules[0].when.not_.in_ == "pen" and hash(level.rules)
    assert decode_level(encode_level(level), level.path) == level


def nested(depth):
    return {"not": nested(depth - 1)} if depth else AT_ONCE


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (saying({}), r"rules\[0\].when: needs one of in, carries"),
        (saying({"flag": "a", "after": 1}), "give each its own entry: after, flag"),
        (saying({"flag": "a", "above": 1}), '"above" does not go with "flag"'),
        (saying({"threat": "bug"}), '"threat" needs "above"'),
        (saying({"all": [{"flg": "a"}]}), r'when.all\[0\].flg: unknown field; did you mean "flag"'),
        (saying(nested(20)), "at most 12 deep"),
        (saying(nested(600)), "too deeply|at most 12 deep"),
        (saying({"in": "pen"}), r'farm.json: rules\[0\].when.in: the level has no zone named "pen"'),
        (saying({"threat": "gaot", "above": 0}), 'did you mean "goat"'),
        ({"when": AT_ONCE, "do": [{"next": True}]}, r"do\[0\].next: the level has no next level"),
    ],
)
def test_a_wrong_rule_is_named(rule, message):
    with pytest.raises(BadInput, match=message):
        World(level_with([rule]))


def test_what_names_an_object_follows_its_new_name():
    route = Route(name="pen", position=(0, 0, 0), points=((0, 0, 0),))
    rule = {"when": {"not": {"in": "pen"}}, "do": [{"open": "gate"}, {"say": "pen"}]}
    level = arena(PEN, GATE, route, spawn((5, 0, 5), route="pen"), rules=[rule]).kit.level
    for index, name in (1, "Fold"), (3, "Rounds"):
        objects = list(level.objects)
        old, objects[index] = objects[index], replace(objects[index], name=name)
        level = with_name_followed(replace(level, objects=tuple(objects)), old, name)
    assert (level.rules[0].when.not_.in_, level.objects[4].route) == ("fold", "rounds")
    assert [level.rules[0].do[0].open, level.rules[0].do[1].say] == ["gate", "pen"]
