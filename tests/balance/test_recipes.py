"""The files of docs/recipes.md do what the page says."""

import re

import numpy as np
import pytest

from brodilka.content.level.objects import Food, Hint, Route, Spawn
from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.lab.testing import arena, block, run, spawn, ticks
from tests.ai.cast import activities, kinds, track
from tests.windows import ROOT

AWAY = (-70, 0, -70)


@pytest.fixture
def recipe(tmp_path):
    page = (ROOT / "docs" / "recipes.md").read_text("utf-8")
    for name, text in re.findall(r"```toml\n# (\w+\.toml)\n(.*?)```", page, re.DOTALL):
        (tmp_path / name).write_text(text, encoding="utf-8")
    return lambda *names: {
        "species": [tmp_path / f"{name}.toml" for name in names],
        "player": AWAY,
        "floor": 160,
    }


def marker(name, position):
    return Hint(name=name, position=position, text=name)


def test_the_guard_hears_a_noise_searches_and_returns(recipe):
    rounds = Route(name="Rounds", position=(0, 0, 0), points=((0, 0, 0), (8, 0, 0)), pauses=(1,))
    guard = Spawn(position=(0, 0, 0), species="guard", route="rounds")
    world = arena(rounds, guard, block((4, 1, 7), (6, 2, 0.3)), **recipe("guard"))
    path = track(world, 20)[:, 0]
    assert path[:, 0].max() > 7.4 and np.abs(path[:, 2]).max() < 0.5
    world.noise((4, 0, 13), 40)
    path = track(world, 16)[:, 0]
    assert np.linalg.norm(path - (4, 0, 13), axis=1).min() < 2.5
    run(world, 25)
    assert set(activities(world, 10).flat) == {"patrol"} and abs(world.creatures.position[0, 2]) < 0.5


def test_two_factions_fight_evenly_with_no_player_there(recipe):
    def winner(seed):
        sides = [spawn((x, 0, 0), name, count=6, radius=3) for name, x in (("red", -9), ("blue", 9))]
        world = arena(*sides, seed=seed, **recipe("red", "blue"))
        run(world, 45)
        left = set(world.creatures.species[world.creatures.alive])
        assert len(left) <= 1 and world.game_master.kills == []
        return left

    winners = [winner(seed) for seed in range(12)]
    assert min(winners.count({"red"}), winners.count({"blue"})) >= 3


def test_ants_carry_food_to_their_nest(recipe):
    ants, lawn = spawn((0, 0, 0), "ant", count=12, radius=2), Food(position=(14, 0, 5))
    world = arena(ants, lawn, marker("Nest", (-3, 0, 0)), block((6, 1, 2), (0.3, 2, 6)), **recipe("ant"))
    drops = kinds(run(world, 60), "dropped")
    (pile,) = world.piles
    assert len(drops) >= pile["mouthfuls"] >= 15 and np.hypot(pile["x"] + 3, pile["z"]) < 2
    assert world.creatures.trait("diligence")[[drop.row for drop in drops]].min() > 0.4


def pens_the_goats(recipe, seed):
    turn = 37 * seed
    axes = rotation_matrix((0, turn, 0))

    def at(x, y, z):
        return tuple(axes @ (x, y, z))

    fences = [((0, 1, 6), (12, 2, 0.2)), *(((x, 1, 0), (0.2, 2, 12)) for x in (-6, 6))]
    pen = [block(at(*middle), size, (0, turn, 0)) for middle, size in fences]
    goats, dog = spawn(at(0, 0, -40), "goat", count=20, radius=5), spawn(at(12, 0, -5), "dog", turn + 200)
    world = arena(*pen, marker("pen", (0, 0, 0)), goats, dog, seed=seed, **recipe("dog"))
    return any((np.abs(world.creatures.position[:20] @ axes)[:, ::2] < 6).all() for _ in ticks(world, 150))


def test_the_dog_pens_twenty_goats_from_forty_metres(recipe):
    assert pens_the_goats(recipe, seed=0)


@pytest.mark.slow
def test_the_dog_does_so_on_nine_seeds_of_ten(recipe):
    assert sum(pens_the_goats(recipe, seed) for seed in range(1, 11)) >= 9


def test_the_timid_one_learns_a_place_and_goes_home(recipe):
    world = arena(spawn((0, 0, 0), "timid"), **recipe("timid"))
    world.move_to([0], (20, 0, 0))
    run(world, 12)
    assert world.explain(0).facts["fright"] == 0
    world.damage(0, 1, by=None)
    assert "go_home" in activities(world, 20)
    assert np.linalg.norm(world.creatures.position[0]) < 3 and world.creatures.emotion("dread")[0] > 0
