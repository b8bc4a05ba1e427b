"""What `check` says of doors and rules."""

import pytest
from msgspec.structs import replace

from brodilka.content.level.objects import Beacon, Door, Item, Level, Lever, Plate, Start, Zone
from brodilka.content.level.rules import Rule
from brodilka.content.schema import checked
from brodilka.lab.problems import find_problems
from brodilka.lab.testing import block, spawn
from tests.logic.test_rules import saying

HALL = [block((0, -0.5, 9), (6, 1, 24))]
DOORS = [Door(name=name, position=(0, 2, z), size=(8, 4, 0.3)) for name, z in (("first", 4), ("second", 12))]
PEN = Zone(name="pen", position=(0, 1, 8), size=(4, 2, 4))


def problems(*objects, rules=(), **fields):
    rules = tuple(checked(rule, Rule, "rule") for rule in rules)
    level = Level(player=Start(position=(0, 0, 0)), objects=objects, rules=rules, **fields)
    return [problem.message for problem in find_problems(level)]


def opening(door, **when):
    return {"when": when, "do": [{"open": door}]}


@pytest.mark.parametrize(("lever_z", "is_fair"), [(8, True), (16, False)])
def test_it_follows_one_door_after_another(lever_z, is_fair):
    switches = Item(name="key", position=(2, 0, 1)), Lever(name="lever", position=(2, 0, lever_z))
    rules = opening("second", pulled="lever"), opening("first", carries="key")
    found = problems(*HALL, *DOORS, *switches, Beacon(position=(0, 0, 19)), rules=rules)
    unfair = [
        'rules[0]: it can never fire: the player cannot get to "lever"',
        "objects[5] (beacon): the player cannot get to it from the start",
    ]
    assert found == ([] if is_fair else unfair)


@pytest.mark.parametrize(("species", "is_fetched"), [("bug", True), ("zombie", False)])
def test_a_key_out_of_reach_may_be_fetched_by_one_that_takes_orders(species, is_fetched):
    things = Item(name="key", position=(0, 0, 16)), spawn((2, 0, 1), species)
    found = problems(*HALL, *DOORS, *things, rules=[opening("first", carries="key")])
    assert found == ([] if is_fetched else ['rules[0]: it can never fire: the player cannot get to "key"'])


@pytest.mark.parametrize("is_lowered", [False, True])
def test_it_crosses_a_drawbridge_that_a_rule_lowers(is_lowered):
    banks = block((0, -0.5, 0), (6, 1, 6)), block((0, -0.5, 15), (6, 1, 6))
    bridge = Door(name="bridge", kind="drawbridge", position=(0, 5, 2.6), size=(2, 10, 0.3))
    goal = replace(PEN, position=(0, 1, 15))
    rules = [
        {"when": {"in": "pen", "species": "player"}, "do": [{"win": ""}]},
        *[opening("bridge", after=3)] * is_lowered,
    ]
    assert bool(problems(*banks, bridge, goal, rules=rules)) != is_lowered


def test_it_names_each_rule_that_can_never_fire():
    never = {
        "there are only 4": {"in": "pen", "species": "goat", "at_least": 5},
        'sets the flag "b"': {"after": 1, "since": "b"},
        'opens "first"': {"open": "first"},
        '"wolves" never has any creatures': {"dead": "wolves"},
        "too light": {"pressed": "plate"},
        "its opposite": {"all": [{"flag": "a"}, {"not": {"flag": "a"}}]},
        "always holds": {"not": {"after": 0}},
        "never trusts": {"trust": "zombie", "above": 0.5},
        'cannot get to "pen"': {"in": "pen", "species": "player"},
    }
    fine = [
        {"when": {"any": [{"flag": "b"}, {"in": "pen", "at_least": 4}]}, "do": [{"set": "a"}]},
        saying({"all": [{"flag": "a"}, {"not": {"flag": "b"}}]}),
    ]
    things = (
        spawn((0, 0, 8), "goat", count=4, radius=2),
        replace(spawn((0, 0, 16), "wolf"), name="wolves", waits=True),
        Plate(name="plate", position=(0, 0, 2), weight=1e6),
    )
    found = problems(*HALL, *DOORS, PEN, *things, rules=[*map(saying, never.values()), *fine])
    for index, (cause, message) in enumerate(zip(never, found, strict=True)):
        assert message.startswith(f"rules[{index}]: it can never fire") and cause in message


def test_it_names_all_that_points_at_nothing():
    found = problems(*HALL, *DOORS, rules=[opening("frist", after=1), saying({"any": [{"lit": "first"}]})])
    assert found == [
        'rules[0].do[0].open: the level has no door named "frist"; did you mean "first"?',
        'rules[1].when.any[0].lit: the level has no beacon named "first"',
    ]
    assert problems(*HALL, next="nowhere.json") == ["next: nowhere.json is missing"]
    assert "in a door" in problems(*HALL, replace(DOORS[0], position=(0, 2, 0)))[0]
