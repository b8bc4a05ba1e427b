"""The bundled bug has the temperament that the manual gives it."""

import csv

import numpy as np
import pytest

from brodilka import Command
from brodilka.content.kit import gather
from brodilka.content.level.objects import Spawn
from brodilka.content.species.files import bundled, load_species
from brodilka.lab.sweep import run_trials
from brodilka.lab.sweep.experiment import Experiment, meeting
from brodilka.lab.sweep.results import Results
from brodilka.lab.testing import arena, block, run, spawn, ticks
from tests.ai.cast import (
    COWARD,
    FIERCE,
    PLACID,
    TORN,
    activities,
    distances,
    face,
    kinds,
)


@pytest.mark.parametrize("seed", range(5))
def test_coward_runs_at_the_sight_of_the_player(seed):
    world = arena(spawn((0, 0, 9), heading=180, **COWARD), seed=seed)
    assert activities(world, 0.5)[-1, 0] == "flee"
    run(world, 2)
    assert distances(world)[0] > 14


@pytest.mark.parametrize("seed", range(5))
def test_aggressive_bug_attacks_without_a_thought(seed):
    world = arena(spawn((0, 0, 9), heading=180, **FIERCE), seed=seed)
    assert activities(world, 0.5)[-1, 0] == "attack"
    run(world, 4)
    assert world.player.health < 100


def test_aggression_outweighs_middling_cowardice():
    world = arena(
        spawn((0, 0, 6), count=6, radius=1, cowardice=0.5, aggression=1, sixth_sense=1, bite=0, health=1e4)
    )
    assert set(activities(world, 5, Command(swing=True))[7:].flat) == {"attack"}


def test_placid_bugs_graze_on_beside_a_swinging_player():
    world = arena(
        spawn((0, 0, -5), count=10, radius=2, **PLACID | {"sixth_sense": 1}, health=1e4, walk_speed=0.1)
    )
    assert set(activities(world, 15, Command(swing=True)).flat) == {"graze", "wander"}


def test_flight_distance_grows_smoothly_with_cowardice():
    def flight_distance(cowardice):
        traits = {"aggression": 0, "sixth_sense": 1, "armour": 0, "walk_speed": 0, "view_distance": 12}
        world = arena(spawn((0, 0, 14), cowardice=cowardice, **traits))
        return next(
            distances(world)[0] for _ in ticks(world, 5, Command(1)) if world.creatures.activity[0] == "flee"
        )

    flights = [flight_distance(cowardice) for cowardice in (0.3, 0.5, 0.7, 1)]
    assert np.all(np.diff(flights) > 0.5)


def test_creatures_tell_a_sheathed_walker_from_a_sword_from_a_flame():
    def flight_distance(weapon):
        world = arena(spawn((0, 0, 12), cowardice=0.6, aggression=0, sixth_sense=1, walk_speed=0, armour=0))
        world.player.has_flamethrower = True
        creeping = Command(forward=0.3, weapon=weapon)
        return next(
            distances(world)[0] for _ in ticks(world, 15, creeping) if world.creatures.activity[0] == "flee"
        )

    assert flight_distance("none") + 0.5 < flight_distance("sword") < flight_distance("flamethrower") - 0.5


def test_torn_bug_shadows_backs_off_and_strikes_a_turned_back():
    world = arena(spawn((0, 0, 10), heading=180, **TORN, run_speed=5), floor=100)
    run(world, 5, face)
    assert world.creatures.activity[0] == "shadow"
    assert 3.5 < distances(world)[0] < 6.5
    assert (
        min(distances(world)[0] for _ in ticks(world, 4, lambda world: face(world)._replace(forward=0.7))) > 2
    )
    assert world.player.health == 100
    run(world, 4, lambda world: Command(heading=face(world).heading + 180))
    assert world.player.health < 100


@pytest.mark.parametrize(("habituation", "gets_used"), [(0.08, True), (0, False)])
def test_bold_bug_that_meets_no_harm_gets_used_to_the_player(habituation, gets_used):
    traits = {"cowardice": 0.35, "aggression": 0, "sixth_sense": 1, "walk_speed": 0, "armour": 0}
    world = arena(spawn((0, 0, 6), habituation=habituation, **traits))
    run(world, 60)
    assert ("flee" in activities(world, 1.3, Command(forward=1))) != gets_used


@pytest.mark.parametrize("is_killer", [True, False])
def test_wary_bug_creeps_into_cover_from_a_known_killer(is_killer):
    wary = spawn((2.5, 0, 13), cowardice=0.3, aggression=0, sixth_sense=1, view_distance=25)
    world = arena(wary, spawn((2.5, 0, 10), count=3, radius=0.5), block((0, 1.5, 12), (4, 3, 0.4)))
    for row in range(1, 4 if is_killer else 0):
        world.damage(row, 1000)
    assert ("hide" in activities(world, 12)[:, 0]) == is_killer
    if is_killer:
        assert world.ground.rays.hit((0, 1.6, 0), tuple(world.creatures.position[0] + (0, 0.3, 0)))[0] < 1


@pytest.mark.parametrize("weapon", ["none", "sword"])
def test_bugs_that_trust_the_player_follow_and_defend_them(weapon):
    world = arena(
        spawn((0, 0, 5), count=15, radius=3), spawn((0, 0, -45), "zombie", view_distance=9), floor=120
    )
    run(world, 45, Command(weapon=weapon))
    events = run(world, 16, Command(forward=0.7, heading=180)) + run(world, 10)
    assert any(0 <= blow.by < 15 for blow in kinds(events, "hurt") if blow.row == 15) == (weapon == "none")


def test_bugs_come_in_many_makes_and_few_are_predators():
    parts = load_species(bundled("species")["bug"]).parts
    assert (len(parts.head), len(parts.body), len(parts.shell)) >= (5, 5, 8)
    groups = [
        Spawn(position=(0, 0, 0), species="bug", count=50, radius=9, body=body)
        for body in ("springer", "stout")
    ]
    world = arena(*groups, spawn((0, 0, 0), count=500, radius=20, max_jump=0.77, cowardice=0.123))
    traits = world.creatures.traits
    assert (traits["max_jump"][:50], traits["max_jump"][50:100]) == (pytest.approx(1.2), pytest.approx(0.3))
    assert set(traits["max_jump"][100:]) | set(traits["cowardice"][100:]) == {0.77, 0.123}
    assert 0.005 < (traits["predator"] > 0).mean() < 0.08
    assert len(np.unique(world.creatures.parts, axis=0)) > 120


def test_the_corners_of_the_temperament_map(tmp_path):
    corners = {"cowardice": [0.0, 1.0], "aggression": [0.0, 1.0]}
    experiment = Experiment(gather(meeting("bug")), "bug", corners, 5, 2)
    results = Results(experiment, tmp_path / "map.csv")
    list(run_trials(experiment, results.missing(), results, 1))
    commonest = {
        (
            row["cowardice"],
            row["aggression"],
            max(experiment.activities, key=lambda it: float(row[f"time_{it}"])),
        )
        for row in csv.DictReader((tmp_path / "map.csv").read_text().splitlines())
    }
    assert commonest == {
        ("0.0", "0.0", "graze"),
        ("1.0", "0.0", "flee"),
        ("0.0", "1.0", "attack"),
        ("1.0", "1.0", "shadow"),
    }
