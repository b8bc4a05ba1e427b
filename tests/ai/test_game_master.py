import math

import numpy as np
import pytest

from brodilka import Command
from brodilka.lab.testing import run, ticks
from tests.ai.cast import FIERCE, PLACID, distances, kinds
from tests.species import arena, spawn


def kill(world, rows):
    for row in rows:
        world.damage(row, 10_000)


def test_the_articles_verdict():
    corner = (-25, 0, -25)
    world = arena(
        spawn(corner, "gunner", count=10), spawn(corner, "healer", count=2), spawn(corner, count=3, **PLACID)
    )
    threat = world.game_master.threat
    kill(world, range(12))
    assert threat("grazer") == threat("sheep") == 0
    assert threat("gunner") > 0.7
    kill(world, range(12, 15))
    assert threat("grazer") > threat("sheep") > 0.4


def test_self_defence_counts_little_unless_the_player_struck_first():
    def threat_after(traits, provoke):
        world = arena(spawn((0, 0, 6), heading=180, health=500, **traits))
        world.damage(0, provoke)
        run(world, 1)
        assert world.creatures.activity[0] == "attack"
        kill(world, [0])
        return world.game_master.threat("grazer"), world.game_master.kills[0].attacking

    assert threat_after(FIERCE, provoke=0) == (pytest.approx(0.034, abs=0.002), True)
    assert threat_after(FIERCE, provoke=1) == (pytest.approx(0.295, abs=0.002), False)


def test_the_history_holds_victim_time_and_place_and_a_kill_can_be_struck():
    world = arena(spawn((3, 0, 20), "sheep"), spawn((9, 0, 20)))
    run(world, 1)
    kill(world, [0, 0, 1])
    first, second = world.game_master.kills
    assert (first.species, first.row, first.tick, first.position) == (
        "sheep",
        0,
        35,
        pytest.approx((3, 0, 20), abs=1e-4),
    )
    world.strike_kill(0)
    assert world.game_master.threat("grazer") == pytest.approx(
        1 - math.exp(-world.game_master.weight(second, "grazer"))
    )


def test_threat_fades_and_sooner_in_peaceful_company():
    def threat_later(company):
        watcher = spawn((0, 0, company), cowardice=0, aggression=0, sixth_sense=1, walk_speed=0)
        world = arena(spawn((20, 0, 20), count=3, **PLACID), watcher)
        kill(world, range(3))
        run(world, 60, Command(weapon="none"))
        return world.game_master.threat("grazer")

    assert threat_later(company=4) + 0.1 < threat_later(company=25) < 0.6


def test_grazers_let_a_killer_come_less_near():
    def flight_distance(kills):
        watcher = spawn(
            (0, 0, 14), cowardice=0.5, aggression=0, sixth_sense=1, walk_speed=0, view_distance=12
        )
        world = arena(watcher, spawn((-25, 0, -25), count=4, **PLACID))
        kill(world, range(1, 1 + kills))
        return next(
            distances(world)[0] for _ in ticks(world, 6, Command(1)) if world.creatures.activity[0] == "flee"
        )

    assert flight_distance(kills=4) > flight_distance(kills=0) + 4


@pytest.mark.parametrize("weapon", ["none", "sword"])
def test_allies_that_trust_the_player_follow_and_defend_them(weapon):
    world = arena(
        spawn((0, 0, 5), "ally", count=15, radius=3), spawn((0, 0, -45), "chaser", view_distance=9), floor=120
    )
    run(world, 45, Command(weapon=weapon))
    events = run(world, 16, Command(forward=0.7, heading=180)) + run(world, 10)
    assert any(0 <= blow.by < 15 for blow in kinds(events, "hurt") if blow.row == 15) == (weapon == "none")


@pytest.mark.parametrize(("skill", "most"), [(0.1, 1), (0.5, 3), (1, 6)])
def test_the_pacing_limits_how_many_attack_at_once(skill, most):
    world = arena(spawn((0, 0, 0), count=12, radius=4, **FIERCE, bite=0), adapt=False)
    world.game_master.pacing.skill = skill
    assert (
        max(sum(state.startswith("melee") for state in world.creatures.state) for _ in ticks(world, 10))
        == most
    )


@pytest.mark.parametrize("adapt", [True, False])
def test_a_lull_follows_a_peak(adapt):
    world = arena(spawn((0, 0, 0), count=6, radius=3, **FIERCE, bite=6), adapt=adapt)
    hits = [
        world.tick for events in ticks(world, 20) if kinds(events, "player_hurt") and world.player.health > 20
    ]
    assert (np.diff(hits[:12]).max() > 4 * 35) == adapt


def test_the_pacing_never_changes_what_is_in_flight():
    def flight(skill_after_launch):
        world = arena(spawn((0, 0, 15), "brute", 180, run_speed=0), adapt=False)
        next(events for events in ticks(world, 20) if kinds(events, "launch"))
        world.game_master.pacing.skill = skill_after_launch
        return [world.missiles.position[0].tolist() for _ in ticks(world, 0.8)], world.missiles.flying[
            0
        ].damage

    assert flight(0) == flight(1)


def test_the_ending_is_told_from_the_history():
    world = arena(spawn((20, 0, 20), count=11, **PLACID), spawn((-20, 0, 20), "gunner", count=2))
    assert world.game_master.verdict()[0] == "The Quiet Walker"
    kill(world, [11, 12])
    assert world.game_master.verdict()[0] == "The Warden"
    kill(world, range(11))
    title, lines = world.game_master.verdict()
    assert title == "The Scourge"
    assert "11 grazers" in lines[0]
    assert "2 gunners" in lines[1]
