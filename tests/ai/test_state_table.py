import numpy as np
import pytest

from brodilka import Command
from brodilka.core.compass import OFFSETS, STAY, direction_code
from brodilka.lab.testing import block, run, ticks
from tests.ai.cast import FAR_AWAY, ROOTED, activities, distances, first_tick, kinds, track
from tests.species import arena, spawn, variant


@pytest.mark.parametrize(
    ("distance", "chain", "event", "lands", "lasts"),
    [(1.5, "melee", "strike", 12, 18), (15, "missile", "launch", 10, 30)],
)
def test_attacks_are_played_to_the_tick(distance, chain, event, lands, lasts):
    world = arena(spawn((0, 0, distance), "brute", 180, **ROOTED))
    began = first_tick(world, chain)
    landed = next(world.tick for events in ticks(world, 2) if kinds(events, event))
    assert (landed - began, first_tick(world, "see") - began) == (lands, lasts)


@pytest.mark.parametrize(("difficulty", "wait"), [("normal", 14), ("nightmare", 0)])
def test_reaction_time_holds_back_even_a_punch(difficulty, wait):
    world = arena(spawn((0, 0, 1.5), "brute", 180), difficulty=difficulty)
    assert first_tick(world, "melee") == 1 + wait


def test_nothing_is_fired_from_within_the_least_range():
    world = arena(spawn((0, 0, 6), "brute", 180, **ROOTED))
    assert not kinds(run(world, 30), "launch")


@pytest.mark.parametrize("dodges", [True, False])
def test_a_wind_up_can_be_dodged(dodges):
    world = arena(spawn((0, 0, 1.5), "brute", 180))
    first_tick(world, "melee")
    events = run(world, 0.5, Command(forward=-dodges, run=True))
    assert len(kinds(events, "strike")) == 1
    assert [hit.amount % 6 for hit in kinds(events, "player_hurt")] == ([] if dodges else [0])


def test_pain_interrupts_by_chance():
    world = arena(spawn((0, 0, 0), "brute", count=400, radius=25, view_distance=0), player=FAR_AWAY)
    for row in range(400):
        world.damage(row, 1)
    world.step()
    assert (world.creatures.state == "pain.0").mean() == pytest.approx(0.4, abs=0.07)


@pytest.mark.parametrize(
    ("species", "damage", "gibs"), [("gunner", 120, False), ("gunner", 121, True), ("brute", 5000, False)]
)
def test_overkill_gibs_those_that_can(species, damage, gibs):
    world = arena(spawn((0, 0, 20), species))
    world.damage(0, damage)
    assert not world.creatures.alive[0]
    assert bool(kinds(run(world, 4), "gibbed")) == world.creatures.gone[0] == gibs
    assert world.creatures.activity[0] == "dead"


@pytest.mark.parametrize(("damage", "rises"), [(60, True), (500, False)])
def test_healer_raises_the_fallen_but_not_the_gibbed(damage, rises):
    world = arena(spawn((0, 0, 0), "gunner"), spawn((0, 0, 4), "healer"), player=FAR_AWAY)
    world.damage(0, damage)
    run(world, 12)
    assert world.creatures.alive[0] == rises
    assert (world.creatures.health[0] == 60) == rises


def test_a_missile_stops_at_the_level():
    world = arena(spawn((0, 0, 6.5), "gunner", 180, **ROOTED), block((3, 1.5, -3), (20, 3, 0.1)), adapt=False)
    next(events for events in ticks(world, 5) if kinds(events, "launch"))
    world.player.place((0, 0, -5))
    assert kinds(run(world, 1.5), "impact")[0].position[2] == pytest.approx(-2.95, abs=0.01)
    assert world.player.health == 100


@pytest.mark.parametrize(("bystander", "quarrels"), [("healer", True), ("gunner", False)])
def test_a_stray_hit_starts_a_fight_but_spares_its_own_kind(bystander, quarrels):
    shooter = spawn((0, 0, 6.5), "gunner", 180, **ROOTED, health=1000)
    world = arena(shooter, spawn((0, 0, 4), bystander, 90, **ROOTED, health=1000, size=1.4))
    blows = {(blow.by, blow.row) for blow in kinds(run(world, 12), "hurt")}
    assert blows == ({(0, 1), (1, 0)} if quarrels else set())


@pytest.mark.parametrize("scale", [1, 127, 128, 5000])
def test_direction_code_is_right_at_any_distance(scale):
    codes = [direction_code(x * scale, z * scale) for z in (-1, 0, 1) for x in (-1, 0, 1)]
    assert codes == list(range(9))
    assert [np.hypot(*OFFSETS[code]) for code in codes] == pytest.approx(
        [float(code != STAY) for code in codes]
    )
    assert all(np.allclose(OFFSETS[8 - code], np.negative(OFFSETS[code])) for code in codes)


def test_gunner_moves_on_eight_headings_at_one_speed():
    world = arena(spawn((8, 0, 22), "gunner", 210, view_distance=40))
    steps = np.diff(track(world, 8)[:, 0, ::2], axis=0)
    steps = steps[np.linalg.norm(steps, axis=1) > 0]
    assert set(np.round(np.degrees(np.arctan2(*steps.T)) % 360, 3)) == {180, 225}
    assert np.linalg.norm(steps, axis=1) == pytest.approx(2.2 / 35)


def test_gunner_follows_the_three_state_machine():
    world = arena(spawn((0, 0, 14), "gunner", 180), floor=120)
    assert list(dict.fromkeys(activities(world, 6)[:, 0])) == ["approach", "attack"]
    assert distances(world)[0] == pytest.approx(7, abs=0.6)
    world.player.place((0, 0, -6))
    world.player.has_flamethrower = True
    seen = np.append("attack", activities(world, 8, Command(weapon="flamethrower")))
    changes = seen[np.flatnonzero(seen[1:] != seen[:-1]) + 1]
    assert changes[:3].tolist() == ["approach", "flee", "approach"]


def test_a_stampede_draws_a_gunners_fire():
    gunner = spawn((0, 0, 16), "gunner", 180, view_distance=10)
    world = arena(gunner, spawn((0, 0, 7), heading=180, count=12, radius=2, cowardice=1, aggression=0))
    assert kinds(run(world, 6), "launch")


def test_a_zero_tick_row_passes_on_at_once_and_minus_one_stays(tmp_path):
    chain = 'states.see = [{pose="run", ticks=0, action="cry"}, {pose="rear", ticks=-1, action="cry"}]'
    world = arena(spawn((0, 0, 20), "chaser", **ROOTED), species=variant(tmp_path, "chaser", "chaser", chain))
    assert len(kinds(world.step(), "cry")) == 2
    assert not kinds(run(world, 5), "cry")
    assert world.creatures.state[0] == "see.1"
