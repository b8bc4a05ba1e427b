"""The valley from start to finish, twice, by nothing but commands."""

from itertools import islice
from typing import NamedTuple

import pytest

from brodilka import World, load_level
from brodilka.ai.records.fields import NOBODY, PLAYER
from brodilka.core.clock import TICKS_PER_SECOND
from tests.journey import valley
from tests.journey.hiker import Hiker

TIME_ALLOWED = 10 * 60 * TICKS_PER_SECOND
HARMLESS = {"bug", "goat"}


class Playthrough(NamedTuple):
    world: World
    events: list
    blows: list  # each one's kind, and the species that dealt and took it; rows change hands later

    def struck_by_the_player(self):
        return {victim for _, culprit, victim in self.blows if culprit == "player"}

    def killed_by(self, species):
        return {victim for kind, culprit, victim in self.blows if (kind, culprit) == ("killed", species)}

    def bugs_left(self):
        """Of the great herd, which has the first ids. Births soon fill the gaps in it."""
        return (self.world.creatures.alive & (self.world.creatures.id < 200)).sum()


def play(script):
    world = World(load_level("valley"), seed=1)
    events, blows = [], []
    for command in islice(script(Hiker(world)), TIME_ALLOWED):
        for event in world.step(command):
            events.append(event)
            if event.kind in ("hurt", "killed") and event.by != NOBODY:
                names = world.creatures.species
                blows.append(
                    (event.kind, "player" if event.by == PLAYER else names[event.by], names[event.row])
                )
    return Playthrough(world, events, blows)


@pytest.fixture(scope="module")
def gentle():
    return play(valley.kind)


@pytest.fixture(scope="module")
def cruel():
    return play(valley.cruel)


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
    for run in gentle, cruel:  # bugs age, so they are counted at the same time
        while run.world.tick < max(gentle.world.tick, cruel.world.tick):
            run.world.step()
    assert gentle.bugs_left() > cruel.bugs_left() + 15


@pytest.mark.slow
def test_they_get_different_endings(gentle, cruel):
    title, story = gentle.world.game_master.verdict()
    assert title == "The Friend" and "You killed nothing" in story[0]
    title, story = cruel.world.game_master.verdict()
    victims = [kill for kill in cruel.world.game_master.kills if kill.species == "bug" and not kill.attacking]
    assert title == "The Scourge" and f"{len(victims)} bugs" in story[0]
