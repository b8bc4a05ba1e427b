"""The bundled enemies keep the numbers of their originals."""

import numpy as np
import pytest

from brodilka import Command
from brodilka.content.level.objects import Fire
from brodilka.content.species.files import bundled, load_species
from brodilka.lab.testing import arena, run, spawn, ticks
from tests.ai.cast import (
    FAR_AWAY,
    FIERCE,
    ROOTED,
    activities,
    distances,
    first_tick,
    kinds,
    track,
)


@pytest.mark.parametrize(
    ("chain", "lengths"),
    [
        ("spawn", [10, 10]),
        ("see", [2] * 12),
        ("melee", [0, 6, 6, 6]),
        ("missile", [0, 10, 10, 10]),
        ("pain", [5, 5]),
        ("death", [7, 7, 7, 7, 7, -1]),
        ("raise", [5] * 6),
        ("xdeath", []),
    ],
)
def test_revenant_has_dooms_chains(chain, lengths):
    assert [
        row.ticks for row in load_species(bundled("species")["revenant"]).states.get(chain, ())
    ] == lengths


@pytest.mark.parametrize(
    ("distance", "chain", "event", "lands", "lasts"),
    [(1.5, "melee", "strike", 12, 18), (15, "missile", "launch", 10, 30)],
)
def test_revenant_plays_its_attacks_to_the_tick(distance, chain, event, lands, lasts):
    world = arena(spawn((0, 0, distance), "revenant", 180, **ROOTED))
    began = first_tick(world, chain)
    landed = next(world.tick for events in ticks(world, 2) if kinds(events, event))
    assert (landed - began, first_tick(world, "see") - began) == (lands, lasts)


def test_revenant_never_fires_from_near():
    world = arena(spawn((0, 0, 6), "revenant", 180, **ROOTED))
    assert not kinds(run(world, 30), "launch")


def test_revenant_flinches_100_times_in_256():
    world = arena(spawn((0, 0, 0), "revenant", count=400, radius=25, view_distance=0), player=FAR_AWAY)
    for row in range(400):
        world.damage(row, 1)
    world.step()
    assert (world.creatures.state == "pain.0").mean() == pytest.approx(100 / 256, abs=0.07)


def test_robot_follows_the_three_state_machine():
    world = arena(spawn((0, 0, 14), "robot", 180), floor=120)
    assert list(dict.fromkeys(activities(world, 6)[:, 0])) == ["approach", "attack"]
    assert distances(world)[0] == pytest.approx(7, abs=0.6)
    world.player.place((0, 0, -6))
    world.player.has_flamethrower = True
    seen = np.append("attack", activities(world, 8, Command(weapon="flamethrower")))
    changes = seen[np.flatnonzero(seen[1:] != seen[:-1]) + 1]
    assert changes[:3].tolist() == ["approach", "flee", "approach"]


@pytest.mark.parametrize(
    "command", [Command(), Command(swing=True), Command(weapon="flamethrower", swing=True)]
)
def test_zombie_comes_whatever_the_player_does(command):
    world = arena(spawn((0, 0, 12), "zombie", health=5000))
    world.player.has_flamethrower = True
    assert set(activities(world, 6, command)[7:, 0]) == {"attack"}
    assert distances(world)[0] < 3


@pytest.mark.parametrize("species", ["bug", "robot", "revenant", "mushroom", "zombie"])
def test_all_but_the_zombie_keep_out_of_fire(species):
    fire = Fire(position=(0, 0, 8), radius=1.5)
    world = arena(fire, spawn((0, 0, 12), species, 180, **FIERCE, health=5000), player=FAR_AWAY)
    world.move_to([0], (0, 0, 2))
    path = track(world, 25)[:, 0]
    assert path[:, 2].min() < 3
    assert (np.linalg.norm(path - fire.position, axis=1).min() < fire.radius) == (species == "zombie")
