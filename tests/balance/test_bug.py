"""The bundled bug has the temperament that the manual gives it."""

import csv

import numpy as np
import pytest

from brodilka import Command
from brodilka.content.kit import gather
from brodilka.content.level.objects import Food, Spawn
from brodilka.content.species.files import bundled, load_species
from brodilka.lab.pointing import look_at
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


@pytest.mark.parametrize(("weapon", "calls"), [("none", True), ("sword", True), ("none", False)])
def test_bugs_that_trust_the_player_come_when_called_and_the_fierce_defend_them(weapon, calls):
    herd = spawn((0, 0, 5), count=15, radius=3, aggression=0.35, view_distance=12)
    world = arena(herd, spawn((0, 0, -45), "zombie", view_distance=9), floor=120)
    run(world, 45, Command(weapon=weapon))
    for row in range(15 * calls):
        run(world, 0.4, look_at(world, row, call=True))
    events = run(world, 16, Command(forward=0.7, heading=180)) + run(world, 10)
    defended = any(0 <= blow.by < 15 for blow in kinds(events, "hurt") if blow.row == 15)
    assert defended == (weapon == "none" and calls)


def companion(*objects, **traits):
    world = arena(spawn((0, 0, 3), **{"aggression": 0, "predator": 0, "armour": 0} | traits), *objects)
    world.creatures.crowd.bodies["opinion"][0] = 1
    world.step(look_at(world, 0, call=True, weapon="none"))
    run(world, 1)
    assert world.creatures.companion[0]
    return world


@pytest.mark.parametrize(
    ("cowardice", "grief", "goes"), [(0.45, 0, True), (0.7, 0, False), (0.45, 0.3, False)]
)
def test_a_coward_or_a_mourner_will_not_be_sent_at_a_foe(cowardice, grief, goes):
    world = companion(spawn((0, 0, -14), "zombie", view_distance=0), cowardice=cowardice)
    world.creatures.crowd.facts["grief"][0] = grief
    events = world.step(look_at(world, 1, send=True)) + run(world, 8)
    assert bool(kinds(events, "hurt")) == goes != bool(kinds(events, "refused"))


@pytest.mark.parametrize("empty", [0, 0.9])
def test_a_hungry_companion_stops_for_grass_and_then_goes_on(empty):
    world = companion(Food(position=(0, 0, 10), radius=2.5))
    world.creatures.crowd.facts["empty"][0] = empty
    world.step(look_at(world, (0, 0, 18), send=True))
    assert ("snack" in activities(world, 20)[:, 0]) == bool(empty)
    assert world.creatures.position[0, 2] > 17


def test_parts_decide_who_is_heavy_who_glows_and_who_shrugs_off_a_bolt():
    parts = {"body": "stout"}, {"body": "oval"}, {"shell": "lantern"}, {"shell": "plated"}
    world = arena(*(Spawn(position=(0, 0, 3), species="bug", count=20, radius=9, **it) for it in parts))
    mass, glow, armour = (
        it.reshape(4, 20)
        for it in (world.creatures.mass, world.creatures.facts["glow"], world.creatures.traits["armour"])
    )
    assert mass[0].min() > 150 > mass[1].max() and (glow > 0).mean(axis=1).tolist() == [0, 0, 1, 0]
    assert armour[3].min() >= world.kit.species["robot"].missile.stopped_by > armour[2].max()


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
