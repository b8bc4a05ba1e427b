"""The valley from start to finish, twice, by nothing but commands."""

from itertools import islice
from typing import NamedTuple

import pytest

from brodilka import Command, World, load_level
from brodilka.ai.records.fields import NOBODY, PLAYER
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.lab import players
from brodilka.lab.guide import Guide
from brodilka.lab.testing import ticks

TIME_ALLOWED = 20 * 60 * TICKS_PER_SECOND
HARMLESS = {"bug", "goat"}
GREAT_HERD = (0, 1, -40)


class Playthrough(NamedTuple):
    world: World
    events: list
    blows: list  # each one's kind, and the species that dealt and took it; rows change hands later

    def struck_by_the_player(self):
        return {victim for _, culprit, victim in self.blows if culprit == "player"}

    def killed_by(self, species):
        return {victim for kind, culprit, victim in self.blows if (kind, culprit) == ("killed", species)}

    def bugs_left(self):
        return (self.world.creatures.alive & (self.world.creatures.species == "bug")).sum()


def befriend(world):
    """Sits with the herd until it trusts them, then walks it from beacon to beacon and never draws."""
    guide = Guide(world)
    yield Command(weapon="none")
    yield from guide.walk_to(GREAT_HERD, within=2)
    while world.game_master.trust("bug") < 0.95:
        yield Command()
    for beacon in world.quest.beacons:
        while beacon not in world.quest.lit:
            yield from guide.walk_to(world.kit.level.objects[beacon].position, within=1.5)
            yield from players.wait(4)
            if world.quest.blocked:  # stepping aside lets the bugs at whatever is there
                yield from guide.walk_to(guide.places_around(5)[0])


def slaughter(world):
    """Cuts down forty of the herd, then takes each beacon by the sword."""
    guide = Guide(world)
    for command in guide.hunt("bug"):
        if len(world.game_master.kills) >= 40:
            break
        yield command
    while not world.quest.finished:
        yield from players.beacons(world)
        yield Command()


def play(script):
    world = World(load_level("valley"), seed=1)
    events, blows = [], []
    for command in islice(script(world), TIME_ALLOWED):
        for event in world.step(command):
            events.append(event)
            if event.kind in ("hurt", "killed") and event.by != NOBODY:
                names = world.creatures.species
                blows.append(
                    (event.kind, "player" if event.by == PLAYER else names[event.by], names[event.row])
                )
    return Playthrough(world, events, blows)


def test_a_player_who_makes_straight_for_the_beacons_lights_one_within_a_minute():
    world = World(load_level("valley"), seed=1)
    assert any(world.quest.lit for _ in ticks(world, 60, players.beacons))


@pytest.fixture(scope="module")
def gentle():
    return play(befriend)


@pytest.fixture(scope="module")
def cruel():
    return play(slaughter)


@pytest.mark.slow
def test_both_light_all_five_beacons(gentle, cruel):
    for run in (gentle, cruel):
        kinds = [event.kind for event in run.events]
        assert (kinds.count("beacon_lit"), kinds.count("finished")) == (5, 1)


@pytest.mark.slow
def test_the_gentle_player_harms_nothing_and_the_bugs_fight_for_them(gentle):
    assert not gentle.struck_by_the_player()
    assert "robot" in gentle.killed_by("bug")


@pytest.mark.slow
def test_nothing_fights_for_the_cruel_player(cruel):
    assert "bug" in cruel.struck_by_the_player() and cruel.struck_by_the_player() - HARMLESS
    assert not cruel.killed_by("bug") - HARMLESS


@pytest.mark.slow
def test_they_leave_different_worlds(gentle, cruel):
    kind, harsh = gentle.world.game_master, cruel.world.game_master
    assert kind.threat("bug") == kind.threat("goat") == 0
    assert harsh.threat("bug") > 0.5 and harsh.threat("goat") > 0.3
    assert kind.trust("bug") > 0.9 > 0.2 > harsh.trust("bug")
    assert gentle.bugs_left() > cruel.bugs_left() + 15


@pytest.mark.slow
def test_they_get_different_endings(gentle, cruel):
    title, story = gentle.world.game_master.verdict()
    assert title == "The Friend" and "You killed nothing" in story[0]
    title, story = cruel.world.game_master.verdict()
    victims = [kill for kill in cruel.world.game_master.kills if kill.species == "bug" and not kill.attacking]
    assert title == "The Scourge" and f"{len(victims)} bugs" in story[0]
