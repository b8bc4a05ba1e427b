"""The ruin's design: every obstacle has its answers, and none is passed by walking up to it."""

from functools import cache

import numpy as np
import pytest

from brodilka import Command, World, load_level
from brodilka.content.kit import gather
from brodilka.nav.ground import Ground
from tests.journey import ruin
from tests.journey.hiker import Hiker, idle, play

# Where the player starts, and what shows that they are past it.
OBSTACLES = {
    "gate": ((0, 0.2, -47), lambda hiker: hiker.flag("inside")),
    "crypt": ((0, 0.1, -4), lambda hiker: hiker.flag("key")),
    "gallery": ((-7, 1.5, 22), lambda hiker: hiker.flag("gallery")),
    "cloister": ((-6, 3, 54), lambda hiker: hiker.flag("cloister")),
    "tower": ((-9, 4.5, 95), lambda hiker: hiker.flag("tower")),
}
WITH_FRIENDS = (
    ruin.gate_with_spiked_bugs,
    ruin.crypt_with_a_lantern_bug,
    ruin.gallery_with_an_armoured_bug,
    ruin.cloister_with_a_stout_bug,
    ruin.tower_with_a_springer,
)
BY_STEALTH = (
    ruin.gate_by_a_stone,
    ruin.crypt_by_creeping,
    ruin.gallery_in_the_dark,
    ruin.cloister_with_a_robot,
    ruin.tower_by_stones,
)


@cache
def shared():
    kit = gather(load_level("ruin"))
    return kit, Ground(kit)


def at(obstacle=None):
    kit, ground = shared()
    world = World(kit, seed=1, ground=ground)
    if obstacle:
        world.player.place(OBSTACLES[obstacle][0])
        world.step(Command(weapon="none"))
    return world


def obstacle_of(answer):
    return answer.__name__.partition("_")[0]


def passes(world, answer, minutes=2, without=None):
    play(world, answer, minutes, without)
    return OBSTACLES[obstacle_of(answer)][1](Hiker(world))


def kill_all(world, species):
    for row in np.flatnonzero(world.creatures.alive & (world.creatures.species == species)):
        world.damage(row, 1000)


def send(world, place, stand, seconds, **parts):
    """Two companions of that make."""
    world.player.place(stand)
    rows = world.spawn("bug", stand, 2, 1.2, head="round", cowardice=0.1, **parts)
    world.creatures.crowd.bodies["opinion"][rows] = 1

    def script(hiker):
        for row in rows:
            yield from hiker.use(row, call=True)
        yield from hiker.use(place, send=True)
        yield from hiker.wait(seconds)

    return rows, {event.kind for event in play(world, script, 1)}


@pytest.mark.parametrize("answer", WITH_FRIENDS)
def test_a_player_who_comes_alone_finds_the_bug_that_each_obstacle_needs(answer):
    world = at(obstacle_of(answer))
    assert passes(world, answer)
    assert world.creatures.companion.any() and not world.game_master.kills


@pytest.mark.parametrize("answer", BY_STEALTH)
def test_each_obstacle_can_be_passed_unseen_with_every_bug_dead(answer):
    world = at(obstacle_of(answer))
    kill_all(world, "bug")
    assert passes(world, answer)
    assert not world.game_master.chronicle.spotted_by and not world.creatures.companion.any()


def test_sentries_fire_however_used_they_are_to_the_player():
    world = at("gate")
    world.player.place((0, 0.1, -29))
    world.creatures.crowd.bodies["opinion"][world.creatures.species == "robot"] = 1
    assert "launch" in {event.kind for event in play(world, lambda hiker: hiker.wait(6), 1)}


def test_lantern_bugs_come_back_after_they_are_killed():
    world = at("crypt")
    for row in np.flatnonzero(Hiker(world).with_part("lantern")):
        world.damage(row, 1000, by=None)
    assert passes(world, ruin.crypt_with_a_lantern_bug)


def test_bugs_without_a_light_will_not_fetch_the_key():
    world = at("crypt")
    _, happened = send(world, "Golden key", (-16, 0.1, 1.1), 12, body="oval", shell="leaf")
    assert "refused" in happened and not Hiker(world).flag("key")


def test_a_lantern_bug_gives_the_player_away_to_the_sleepers():
    def script(hiker):
        yield from ruin.win_over(hiker, "lantern", "Square berries")
        yield from ruin.crypt_by_creeping(hiker)

    world = at("crypt")
    play(world, script, 1)
    assert world.game_master.chronicle.spotted_by and not world.is_open("Vault doors")


def test_walking_wakes_the_sleepers_and_then_only_their_fall_frees_the_lever():
    world = at("crypt")
    assert not passes(world, ruin.crypt_by_creeping, without="creep")
    assert passes(world, ruin.crypt_by_the_sword)


@pytest.mark.parametrize(("shell", "is_hurt"), [("plated", False), ("leaf", True)])
def test_the_guns_hurt_only_soft_shells(shell, is_hurt):
    world = at("gallery")
    rows, happened = send(world, "Green plate", (-6, 1.5, 34), 12, body="oval", shell=shell)
    assert "launch" in happened
    assert (world.creatures.health[rows] < world.creatures.traits["health"][rows]).any() == is_hurt


@pytest.mark.parametrize("body", ["tiny", "oval"])
def test_only_a_tiny_bug_opens_the_herb_garden(body):
    world = at("cloister")
    send(world, "Violet plate", (13.5, 3, 52.5), 6, body=body, shell="leaf")
    assert world.is_open("Herb garden door") == (body == "tiny")


def test_being_seen_at_the_tower_brings_more_guards_and_mushrooms():
    world = at("tower")
    play(world, lambda hiker: hiker.go((0, 4.5, 112)), 0.2)
    assert Hiker(world).flag("alarm") and (world.creatures.species == "mushroom").sum() == 2
    assert passes(world, ruin.tower_by_the_sword)


@pytest.mark.slow
@pytest.mark.parametrize("verb", ruin.TRIALS)
def test_a_trial_fails_without_its_verb(verb):
    script, is_done = ruin.TRIALS[verb]
    for without in (None, verb):
        play(world := at(), script, 2, without)
        assert is_done(world) == (without is None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "titles"),
    [
        (ruin.kind, ["The Friend"]),
        (ruin.cruel, ["The Careless", "The Scourge"]),
        (ruin.unseen, ["The Unseen"]),
    ],
)
def test_three_players_finish_in_their_own_ways(script, titles):
    play(world := at(), script, 10)
    assert world.quest.finished
    assert world.game_master.verdict()[0] in titles


@pytest.mark.slow
def test_walking_to_everything_gets_nowhere():
    play(world := at(), idle, 4)
    assert not world.quest.lit
