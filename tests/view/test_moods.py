"""Moods, talents and descriptions, of species that the game has never heard of."""

import numpy as np
import pytest
from ursina import scene

from brodilka import Command
from brodilka.content.level.light import Light
from brodilka.content.level.objects import Spawn
from brodilka.lab.pointing import look_at
from brodilka.lab.testing import block, run, ticks
from brodilka.view.engine import running_app
from brodilka.view.moods.badges import MOST_ALIKE, Badges
from brodilka.view.moods.description import describe
from brodilka.view.moods.moods import MOODS, Moods
from brodilka.view.moods.talents import tell_of_talents
from brodilka.view.scenery import Scenery
from tests.species import arena, spawn, variant
from tests.view.creature_studio import in_studio, look, photograph

LISTENS = """
activities.wait = { priority = 0.1, chain = "spawn", next = ["approach", "investigate"] }
activities.approach = { next = ["wait", "attack"], when.somebody = [{ of = "noticed" }] }
states.spawn = [{ pose = "stand", ticks = 10, action = "look" }]
[activities.investigate]
priority = 0.5
goal = "investigate"
chain = "flee"
when.a_noise = [{ of = "noise" }]
"""


def moods_during(world, seconds, command=None):
    """Of the first creature, without repeats."""
    moods, seen = Moods(world), []
    for tick in range(round(35 * seconds)):
        moods.tick(world.step(None if tick else command))
        seen.append(MOODS[moods.of(np.array([0]))[0]])
    return list(dict.fromkeys(seen))


def test_a_creature_shows_each_step_from_stranger_to_sent():
    world = arena(spawn((0, 0, 6), "helper"))
    world.player.berries = 1
    assert moods_during(world, 8, look_at(world, (0, 0, 3), throw="berry")) == ["calm", "eating", "fond"]
    assert moods_during(world, 1, look_at(world, 0, call=True))[-1] == "with_you"
    assert moods_during(world, 1, look_at(world, (5, 0, 9), send=True))[-1] == "sent"
    world.damage(0, 1000)
    assert moods_during(world, 0.1) == ["calm"]


def test_a_coward_shows_fear():
    assert "afraid" in moods_during(arena(spawn((0, 0, 3), heading=180, cowardice=1)), 2)


def test_a_guard_shows_that_it_has_heard_something_and_then_that_it_has_seen_the_player(tmp_path):
    world = arena(spawn((0, 0, 9), "guard", 0), species=variant(tmp_path, "guard", "gunner", LISTENS))
    assert moods_during(world, 1) == ["calm"]
    assert moods_during(world, 1.5, look_at(world, (6, 0, 14), throw="stone"))[-1] == "suspicious"
    world.player.place((8, 0, 19))
    assert "alerted" in moods_during(world, 2)


@pytest.mark.parametrize(
    ("lines", "traits", "words"),
    [
        ("", {"max_leap": 2.5}, "Leaps 2.5 m gaps"),
        ("", {"max_jump": 1.4}, "Hops up 1.4 m ledges"),
        ("mass = 400", {}, "Heavy: weighs down plates"),
        ("", {"size": 0.5}, "Tiny: fits through slits"),
        ("glow = 3", {}, "Lights the dark"),
        ("", {"armour": 0.6}, "Armoured: bolts glance off"),
    ],
)
def test_talents_come_from_the_numbers(tmp_path, lines, traits, words):
    plain = {"cowardice": 0.5, "bite": 1}
    kinds = variant(tmp_path, "newt", "helper", lines)
    world = arena(
        spawn((0, 0, 3), "newt", **plain | traits), spawn((3, 0, 3), "helper", **plain), species=kinds
    )
    assert [[told for _, told in tell_of_talents(world, row)] for row in (0, 1)] == [[words], []]


@pytest.mark.parametrize("opinion", [-0.6, -0.25, 0, 0.8])
def test_the_card_offers_a_call_only_to_one_that_will_come_and_changes_nothing(opinion):
    world = arena(spawn((0, 0, 5), "helper"))
    world.creatures.crowd.bodies["opinion"][0] = opinion
    world.player.berries = 1
    run(world, 0.5)
    digest, card = world.digest(), describe(world, Moods(world), 0)
    assert world.digest() == digest and (card.name, card.kind) == (world.name_of(0), "helper")
    world.step(look_at(world, 0, call=True))
    run(world, 1)
    assert card.action == ("call" if world.creatures.companion[0] else "berry")
    assert world.creatures.companion[0] == (opinion >= 0)


def watch(badges, world, seconds, command=None):
    look((0, 1.6, 0), (10, 0, 0), fov=90)
    for events in ticks(world, seconds, command):
        badges.tick(events)
        badges.draw(1, 0.03)
    return photograph()


@in_studio
def test_a_frightened_herd_shows_only_a_few_symbols(stage):
    world = arena(spawn((0, 0, 8), heading=180, count=200, radius=6, cowardice=1, run_speed=0.5))
    badges = Badges(stage, world)
    assert watch(badges, world, 2, Command(swing=True)).any()
    assert (badges.moods.of(np.arange(200)) == MOODS.index("afraid")).sum() > 50
    assert sum(it.is_wanted and it.look[0] == "afraid" for it in badges.shown.values()) == MOST_ALIKE


@in_studio
def test_a_companion_is_marked_over_its_head_and_a_stranger_is_not(stage):
    world = arena(*(spawn((x, 0, 5), "helper", walk_speed=0, run_speed=0) for x in (-2, 2)))
    badges = Badges(stage, world)
    assert not watch(badges, world, 0.5).any()
    world.call([1])
    rows, columns = np.nonzero(watch(badges, world, 1).any(axis=2))
    assert columns.min() > 250 and np.ptp(columns) < 16 and 135 < rows.mean() < 170
    world.remove([1])
    assert not watch(badges, world, 0.5).any()


@pytest.mark.parametrize("quality", ["low", "high"])
@in_studio
def test_a_glow_lights_the_ground_as_far_as_creatures_see_by_it(stage, quality):
    lantern = Spawn(position=(0, 0.05, 0), species="bug", shell="lantern")
    world = arena(
        lantern, block((0, -0.4, 0), (20, 0.9, 20)), player=(0, 0, -25), light=Light(hour=0, moon=0)
    )
    scenery = Scenery(scene, quality)
    scenery.show(world.kit)
    look((0, 8, 0), (90, 0, 0), fov=90)  # 25 pixels a metre

    def brightness():
        scenery.update(0, world)
        return photograph()[150, [250, 290, 345]].sum(axis=1)

    lit = brightness()
    world.damage(0, 1000)
    near, far, beyond = lit / brightness()
    scenery.destroy()
    running_app().win.set_clear_color((0, 0, 0, 1))  # the sky had taken it
    assert near > 2 and near > far > 1.3 and beyond == 1


def test_the_card_tells_how_much_health_is_left():
    world = arena(spawn((0, 0, 6), health=200))
    assert describe(world, Moods(world), 0).health == 1
    world.damage(0, 50)
    assert describe(world, Moods(world), 0).health == 0.75
