"""Two outcomes of the same commands."""

import numpy as np

from brodilka import Command
from brodilka.inspector.panels.comparison import summary_of
from brodilka.inspector.panels.map_picture import PIXELS, MapPicture
from brodilka.inspector.what_if import Comparison
from brodilka.lab.testing import block
from brodilka.sim.edits import SetTrait, StrikeKill
from tests.inspector.runs import CALM, finish, record, stampede
from tests.species import arena, spawn


def compare(recorder, tick, *changes):
    recorder.seek(tick)
    comparison = Comparison(recorder, list(changes))
    return finish(comparison, lambda: comparison.is_done)


def activities(comparison, run, row):
    return {comparison.activity_names[sample.activities[row]] for sample in run}


def test_braver_grazer_stays_where_the_recorded_one_fled_and_the_recording_is_untouched():
    recorder = stampede(400)
    present, places = recorder.world.digest(), recorder.world.creatures.position[:, ::2].astype(np.float32)
    comparison = compare(recorder, 50, SetTrait(9, "cowardice", 0))
    assert "flee" in activities(comparison, comparison.recorded, 9) - activities(
        comparison, comparison.changed, 9
    )
    assert any(sample.sentence.startswith("Fleeing") for sample in comparison.recorded)
    assert comparison.differences(comparison.parted_at)[9]
    assert (comparison.recorded[-1].places == places).all()
    assert recorder.world.tick == 50
    recorder.seek(400)
    assert recorder.world.digest() == present and recorder.first_difference is None


def test_change_that_changes_nothing_is_said_to():
    comparison = compare(stampede(), 100, SetTrait(9, "cowardice", 0.6))
    assert comparison.parted_at is None
    assert summary_of(comparison).startswith("No creature does anything differently in the next 10 s.")
    assert "the player stands still" in summary_of(comparison)


def test_struck_kill_lets_the_player_come_nearer():
    recorder = record(
        arena(spawn((20, 0, 0)), spawn((0, 0, 11), count=12, radius=2, cowardice=0.3, **CALM)), 7
    )
    recorder.world.damage(0, 1000)
    record(record(recorder, 14), 90, Command(forward=1, weapon="none"))
    comparison = compare(recorder, 14, StrikeKill(0, 7))
    one, other = comparison.recorded, comparison.changed
    assert one[-1].figures["threat to grazer"] > 0.2 > other[-1].figures["threat to grazer"] == 0
    assert sum(sample.figures["fleeing"] for sample in one) > sum(
        sample.figures["fleeing"] for sample in other
    )
    at, row = comparison.telling_moment, comparison.telling_creature
    told = comparison.following(row)
    finish(told, lambda: told.is_done)
    assert told.recorded[at].sentence != told.changed[at].sentence


def test_a_kill_that_the_recording_strikes_later_can_be_struck_sooner():
    recorder = stampede(70)
    for row in (0, 1):
        recorder.world.damage(row, 1000)
    record(recorder, 20).world.strike_kill(0)
    comparison = compare(record(recorder, 20), 80, StrikeKill(0, 70))
    assert [run[0].figures["kills"] for run in (comparison.recorded, comparison.changed)] == [2, 1]
    assert [run[-1].figures["kills"] for run in (comparison.recorded, comparison.changed)] == [1, 1]


def test_map_has_east_to_the_right_and_north_at_the_top():
    picture = MapPicture(arena(block((5, 1, 5), (4, 2, 4)))).picture(np.zeros(2), 20).sum(axis=2)
    near, far = PIXELS // 4, 3 * PIXELS // 4
    assert picture[near, far] > picture[near, near] == picture[far, far] == picture[far, near]
