"""The time of day, lamps, roofs and fog, and what they do to sight."""

import numpy as np
import pytest
from msgspec.structs import replace

from brodilka.content.level.light import Light
from brodilka.content.level.objects import Box, Fire, Lamp
from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.core.errors import BadInput
from brodilka.lab.testing import block, run
from brodilka.sim.recording import Recorder
from brodilka.sim.world import World
from tests.species import arena, spawn

NIGHT = Light(hour=0)
LAMP = Lamp(name="Porch", position=(1, 0, 0))
SENTRY = """
model.shapes = [{ at = [0, 0.8, 0] }]
height = 1.6
traits = { view_angle = 180, view_distance = 18, sixth_sense = 0, hearing = 0, memory = 0.5 }
relations.grazer = "enemy"
activities.watch = { priority = 1 }
activities.sleep = { priority = 2, when.late = [{ of = "nighttime" }] }
states = { watch = [{ pose = "stand", ticks = -1 }], sleep = [{ pose = "dead", ticks = -1 }] }
"""


@pytest.fixture
def watched(tmp_path):
    """A sentry that looks at the player from the north."""

    def make(*objects, distance=10, more="", **options):
        (path := tmp_path / "sentry.toml").write_text(SENTRY + more)
        sentry = replace(spawn((0, 0, distance), "sentry"), heading=180)
        return arena(sentry, *objects, species=[path], **options)

    return make


def facts(world):
    run(world, 0.5)
    return world.explain(0).facts


def test_a_guard_sees_a_player_by_a_lamp_and_misses_one_in_shadow(watched):
    assert facts(day := watched())["noticed"] and day.lighting is None
    assert facts(watched(light=Light()))["noticed"]
    assert not facts(dark := watched(light=NIGHT))["noticed"]
    assert "Darkness hides the player at 10.0 m: it sees that spot only from 5.0 m." in str(dark.explain(0))
    assert facts(watched(light=NIGHT, distance=4))["noticed"]
    assert facts(lit := watched(LAMP, light=NIGHT))["noticed"] and "hides" not in str(lit.explain(0))
    assert facts(watched(Fire(position=(2, 0, 0), radius=0.3), light=NIGHT))["noticed"]
    assert not facts(watched(replace(LAMP, position=(1, 0, 11)), light=NIGHT))["noticed"]
    assert not facts(watched(LAMP, block((0.7, 2, 0), (0.1, 4, 3)), light=NIGHT))["noticed"]


def test_night_eyes_see_in_the_dark_but_not_through_fog(watched):
    owl = {"more": "night_vision = 1"}
    assert facts(watched(light=NIGHT, **owl))["noticed"]
    assert not facts(foggy := watched(light=Light(fog=1), **owl))["noticed"]
    assert "Fog hides the player" in str(foggy.explain(0))


def test_darkness_hides_other_creatures_too(watched):
    grazer, away = spawn((0, 0, 0)), {"player": (25, 0, 25)}
    assert not facts(watched(grazer, light=NIGHT, **away))["foe"]
    assert facts(watched(grazer, LAMP, light=NIGHT, **away))["foe"]


@pytest.mark.parametrize("seed", range(4))
def test_a_room_is_dark_but_for_its_doorway_and_keeps_its_lamp_in(seed):
    dice = np.random.default_rng(seed)
    turn, offset = (0, dice.uniform(0, 360), 0), dice.uniform(-5, 5, 3) * (1, 0, 1)

    def at(*point):
        return tuple((rotation_matrix(turn) @ point + offset).tolist())

    walls = [((x, 1.5, 0), (0.2, 3, 14)) for x in (-4, 4)] + [((0, 1.5, 7), (8, 3, 0.2))]
    walls += [((x, 1.5, -7), (3, 3, 0.2)) for x in (-2.5, 2.5)] + [((0, 3.1, 0), (8.2, 0.2, 14.2))]
    room = [Box(position=at(*place), size=size, rotation=turn) for place, size in walls]
    places = np.array([at(3.4, 0, 5), at(0, 0, -6), at(4.6, 0, 5)])

    def darkness(*more, **light):
        lighting = arena(*room, *more, player=(25, 0, 25), light=Light(**light)).lighting
        return lighting.darkness(places, lighting.weather(0))

    deep, doorway, outside = darkness()
    assert deep == 1 and 0 < doorway < 0.4 and outside == 0
    assert not darkness(dark_indoors=False).any()
    deep, _, outside = darkness(Lamp(position=at(2, 0, 5)), hour=0, moon=0)
    assert deep < 0.2 and outside == 1


def test_the_hour_passes_and_a_species_sleeps_by_night(watched):
    world, doings = watched(light=Light(hour=12, day_length=8)), []
    for _ in range(3):
        run(world, 0.3)
        doings.append(world.explain(0).activity)
        run(world, 3.7)
    assert doings == ["watch", "sleep", "watch"]


def test_rules_change_the_light_and_that_is_saved_and_rewound(watched, tmp_path):
    rules = [
        {"when": {"after": 1}, "do": [{"hour": 0, "over": 1}, {"fog": 0.2, "over": 0}]},
        {"when": {"after": 3}, "do": [{"douse": "porch"}]},
        {"when": {"after": 5}, "do": [{"light": "porch"}]},
    ]
    world = watched(LAMP, rules=rules)
    recorder, start = Recorder(world), world.snapshot()
    run(world, 1.5)
    assert 16 < world.lighting.weather(world.tick).hour < 20
    world.save(tmp_path / "dusk.save")
    seen = [facts(world)["noticed"] for _ in range(9)]
    assert seen[1] and not seen[5] and seen[8] and world.lighting.weather(world.tick)[:2] == (0, 0.2)
    recorder.save(tmp_path / "run.replay")
    resumed = World.load(tmp_path / "dusk.save")
    assert [facts(resumed)["noticed"] for _ in range(9)] == seen and resumed.digest() == world.digest()
    assert "bring the hour to 0" in world.explain_rules()[0].deeds
    world.restore(start)
    assert world.lighting.weather(world.tick)[:2] == (12, 0)


def test_a_rule_that_names_no_lamp_is_refused():
    with pytest.raises(BadInput, match='no lamp named "porhc"; did you mean "porch"'):
        arena(LAMP, rules=[{"when": {"after": 1}, "do": [{"douse": "porhc"}]}])
