import numpy as np
import pytest

from brodilka import Command
from brodilka.content.level.objects import Fire, Food
from brodilka.lab.testing import block, run, ticks
from tests.ai.cast import (
    COWARD,
    FAR_AWAY,
    FIERCE,
    PLACID,
    TORN,
    activities,
    distances,
    face,
    kinds,
    pen,
    track,
)
from tests.species import arena, spawn, variant


def test_torn_creature_shadows_backs_off_and_strikes_a_turned_back():
    world = arena(spawn((0, 0, 10), "skulker", 180, **TORN, run_speed=5), floor=100)
    run(world, 5, face)
    assert world.creatures.activity[0] == "shadow"
    assert 3.5 < distances(world)[0] < 6.5
    assert (
        min(distances(world)[0] for _ in ticks(world, 4, lambda world: face(world)._replace(forward=0.7))) > 2
    )
    assert world.player.health == 100
    run(world, 4, lambda world: Command(heading=face(world).heading + 180))
    assert world.player.health < 100


def test_torn_creature_strikes_when_it_is_cornered():
    world = arena(*pen(0, 0, 12), spawn((5.3, 0, 5.3), "skulker", **TORN), player=(3.5, 0, 3.5))
    assert "attack" in activities(world, 3, face)


def test_torn_creature_strikes_a_cornered_player():
    world = arena(*pen(0, 0, 20), spawn((5, 0, 5), "skulker", **TORN), player=(9.4, 0, 9.4))
    run(world, 4, face)
    assert world.player.health < 100


@pytest.mark.parametrize("period", [3, 7, 20, 45])
def test_player_on_the_edge_of_sight_causes_no_flicker(period):
    world = arena(spawn((0, 0, 0), heading=0, **COWARD, view_distance=10), player=(0, 0, 10), floor=200)

    def hover(world):
        world.player.place(world.creatures.position[0] + (0, 0, 10.3 if world.tick // period % 2 else 9.7))

    fleeing = activities(world, 10, hover)[:, 0] == "flee"
    assert 1 <= np.count_nonzero(np.diff(fleeing, prepend=False)) <= 2


@pytest.mark.parametrize(("habituation", "gets_used"), [(0.08, True), (0, False)])
def test_bold_grazer_that_meets_no_harm_gets_used_to_the_player(habituation, gets_used):
    traits = {"cowardice": 0.35, "aggression": 0, "sixth_sense": 1, "walk_speed": 0, "armour": 0}
    world = arena(spawn((0, 0, 6), habituation=habituation, **traits))
    run(world, 60)
    assert ("flee" in activities(world, 1.3, Command(forward=1))) != gets_used


def test_hungry_foragers_walk_to_grass_eat_it_down_and_it_regrows(tmp_path):
    greedy = variant(tmp_path, "forager", "forager", "appetite = 0.2")
    lawn = Food(position=(0, 0, 14), radius=2, regrow=40)
    wall = block((0, 1, 7), (10, 2, 0.3))
    world = arena(
        lawn,
        wall,
        spawn((0, 0, 0), "forager", count=8, radius=1, **PLACID, predator=0),
        player=FAR_AWAY,
        species=greedy,
    )
    run(world, 45)
    assert np.linalg.norm(world.creatures.position - lawn.position, axis=1).max() < 5
    assert world.grass.amount(world.tick).mean() < 0.5
    for row in range(8):
        world.damage(row, 1000)
    run(world, 41)
    assert world.grass.amount(world.tick).min() == 1


@pytest.mark.parametrize("predator", [0, 1])
def test_hungry_predator_eats_a_smaller_one_and_the_player_is_not_blamed(predator):
    hunter = spawn(
        (0, 0, 0), "forager", cowardice=0, aggression=0.5, predator=predator, size=1.4, bite=30, run_speed=6
    )
    prey = spawn((2, 0, 2), "forager", count=4, radius=1, **PLACID, predator=0, size=0.8)
    world = arena(*pen(0, 0, 8), hunter, prey, player=FAR_AWAY)
    assert {kill.by for kill in kinds(run(world, 25), "killed")} == ({0} if predator else set())
    assert world.game_master.kills == []


def test_hungry_predator_goes_for_the_player_too():
    hunter = spawn((0, 0, 8), "forager", cowardice=0, aggression=0.4, sixth_sense=1, predator=1, walk_speed=0)
    world = arena(hunter)
    assert kinds(run(world, 15), "player_hurt")


@pytest.mark.parametrize("is_killer", [True, False])
def test_wary_creature_creeps_into_cover_from_a_known_killer(is_killer):
    wary = spawn((2.5, 0, 13), "skulker", cowardice=0.3, aggression=0, sixth_sense=1, view_distance=25)
    world = arena(wary, spawn((-25, 0, -25), "skulker", count=3), block((0, 1.5, 12), (4, 3, 0.4)))
    for row in range(1, 4 if is_killer else 0):
        world.damage(row, 1000)
    assert ("hide" in activities(world, 12)[:, 0]) == is_killer
    if is_killer:
        assert world.ground.rays.hit((0, 1.6, 0), tuple(world.creatures.position[0] + (0, 0.3, 0)))[0] < 1


@pytest.mark.parametrize("species", ["grazer", "gunner", "brute", "healer", "chaser"])
def test_those_that_avoid_fire_keep_out_of_it(species):
    fire = Fire(position=(0, 0, 8), radius=1.5)
    world = arena(fire, spawn((0, 0, 12), species, 180, **FIERCE, health=5000), player=FAR_AWAY)
    world.move_to([0], (0, 0, 2))
    path = track(world, 25)[:, 0]
    assert path[:, 2].min() < 3
    assert (np.linalg.norm(path - fire.position, axis=1).min() < fire.radius) == (species == "chaser")


@pytest.mark.parametrize("herding", [0.8, 0])
def test_sheep_keep_to_their_herd(tmp_path, herding):
    sheep = spawn((0, 0, 0), "sheep", count=12, radius=3)
    world = arena(sheep, player=FAR_AWAY, species=variant(tmp_path, "sheep", "sheep", f"herding = {herding}"))
    places = track(world, 90)[-1000::50]
    spread = np.linalg.norm(places - places.mean(axis=1, keepdims=True), axis=2).mean()
    assert (spread < 4.5) == bool(herding)
