import re

import numpy as np
import pytest

from brodilka import Command
from brodilka.lab.testing import block, run, ticks
from tests.ai.cast import COWARD, activities
from tests.species import arena, spawn

BLIND = {"cowardice": 0.5, "aggression": 0, "sixth_sense": 0, "view_distance": 0}


def sentries(count):
    return [spawn((index - (count - 1) / 2, 0, 6), heading=180, **COWARD) for index in range(count)]


def herd(length=20, **traits):
    """Grazers that cannot see the player, in ranks from z = 9 on."""
    return [
        spawn((x, 0, z), heading=0, **BLIND | traits) for z in range(9, 9 + length, 2) for x in (-2, 0, 2)
    ]


def test_grazer_with_its_back_turned_flees_when_its_kin_do_and_the_same_way():
    world = arena(*sentries(4), *herd(), floor=200)
    start = world.creatures.position[4:].copy()
    fled = np.zeros(len(start), bool)
    for _ in ticks(world, 3, Command(forward=1, run=True, swing=True)):
        assert not world.creatures.notices_player[4:].any()
        fled |= world.creatures.activity[4:] == "flee"
    assert fled.all()
    moved = world.creatures.position[4:] - start
    assert np.median(moved[:, 2] / np.linalg.norm(moved, axis=1)) > 0.8


def test_grazers_that_cannot_see_their_kin_catch_nothing():
    world = arena(*sentries(4), *herd(kin_distance=0), floor=200)
    assert "flee" not in activities(world, 3, Command(swing=True))[:, 4:]


def test_one_lone_runner_only_unsettles():
    world = arena(*sentries(1), *herd(), floor=200)
    seen = activities(world, 4, Command(swing=True))[:, 1:]
    assert "watch" in seen
    assert "flee" not in seen


def test_panic_travels_as_a_wave_and_dies_out():
    world = arena(*sentries(4), *herd(120), floor=400)
    distance = world.creatures.position[4:, 2].copy()
    fleeing = activities(world, 20, Command(swing=True))[:, 4:] == "flee"
    reached = fleeing.any(axis=0)
    assert np.corrcoef(distance[reached], fleeing.argmax(axis=0)[reached])[0, 1] > 0.9
    assert fleeing.argmax(axis=0).max() > 35
    assert 25 < distance[reached].max() < 100
    assert not fleeing[-35:].any()


@pytest.mark.parametrize("has_wall", [True, False])
def test_a_wall_stops_panic(has_wall):
    world = arena(*sentries(4), *herd(4), *[block((0, 1, 7.5), (60, 2, 0.2))] * has_wall)
    assert ("flee" in activities(world, 3, Command(swing=True))[:, 4:]) != has_wall


def test_panic_crosses_a_gap_that_no_grazer_could():
    banks = block((0, -0.5, -3), (60, 1, 20)), block((0, -0.5, 18.3), (60, 1, 20))
    world = arena(*banks, *sentries(4), *herd(4), floor=0)
    assert "flee" in activities(world, 3, Command(swing=True))[:, 4:]


def test_the_explanation_follows_panic_to_its_source():
    world = arena(*sentries(4), *herd(12), floor=200)
    run(world, 2, Command(swing=True))
    why = world.explain(len(world.creatures) - 1)
    assert re.fullmatch(r"Fleeing: (saw #\d+ run, which ){2,}saw the player swing at 6 m\.", why.sentence)
    assert [int(row) for row in re.findall(r"#(\d+)", why.sentence)] == why.panic_chain
    assert why.panic_chain[-1] < 4
