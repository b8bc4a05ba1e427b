"""What an order or a stroll may and may not do: cracks, leaps, fires, drops, and goals far away."""

import math

import numpy as np
import pytest

from brodilka import World
from brodilka.content.level.objects import Fire, Ramp, Stairs, Water
from brodilka.editor.footing import WalkLimits, find_footing
from brodilka.inspector.walk_probes import path_of
from brodilka.lab.testing import block, run, ticks
from brodilka.nav.paths import Paths
from tests.ai.cast import COWARD, FIERCE, PLACID, kinds, pen, track
from tests.nav.trips import Site, send, slab
from tests.species import arena, spawn

SEEDS = range(5)


def site(seed, *objects):
    return Site(objects, np.random.default_rng(seed))


def two_banks(gap, rise=0.0, half_width=3):
    return slab(-half_width, half_width, -5, 0), slab(-half_width, half_width, gap, gap + 5, rise, rise - 0.5)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("gap", "crosses"), [(0.002, True), (0.02, True), (0.159, True), (0.45, False)])
def test_a_crack_is_stepped_over_at_any_angle(seed, gap, crosses):
    trip = site(seed, *two_banks(gap)).trip((-1, 0, -3), (1, 0, 3))
    assert trip.has_arrived == trip.is_accepted == crosses and trip.jumps == 0


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("gap", "rise"), [(0.6, 0), (1.5, 0), (1.5, 0.4), (1.2, -0.9)])
def test_a_gap_is_leapt_as_an_arc_by_those_who_can(seed, gap, rise):
    banks, start, goal = site(seed, *two_banks(gap, rise)), (-1, 0, -3), (1, rise, 5)
    trip = banks.trip(start, goal, max_leap=1.5)
    assert trip.has_arrived and trip.jumps == 1
    over_the_gap = trip.track[(trip.track[:, 2] > 0) & (trip.track[:, 2] < gap)]
    assert over_the_gap[:, 1].max() > 0.2 and (np.diff(over_the_gap[:, 1], 2) < 0).all()
    assert np.linalg.norm(np.diff(trip.track, axis=0), axis=1).max() < 0.35
    assert not banks.trip(start, goal, max_leap=max(gap - 0.45, 0)).is_accepted


@pytest.mark.parametrize("seed", SEEDS)
def test_stepping_stones_in_a_river_are_leapt_one_by_one(seed):
    stones = [slab(-0.6, 0.6, z, z + 1.2, 0, -2) for z in (1.2, 3.6)]
    river = Water(position=(0, -0.3, 3), size=(30, 30))
    crossing = site(seed, *two_banks(6), *stones, slab(-9, 9, -9, 15, -1, -2), river)
    assert crossing.trip((0, 0, -3), (0, 0, 9), max_leap=1.5).jumps == 3


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    "obstacle",
    [
        [slab(-4, 4, 0.5, 0.52, 2, -2)],
        [slab(-4, 4, 1.01, 1.03, 0.8)],
        [slab(-4, -0.2, 0.5, 0.6, 2), slab(0.2, 4, 0.5, 0.6, 2)],
        [slab(-4, 4, 0.3, 0.7, 3, 0.3)],
    ],
    ids=["wall", "fence", "slit", "beam"],
)
def test_no_leap_goes_through_anything(seed, obstacle):
    assert not site(seed, *two_banks(1), *obstacle).trip((0, 0, -3), (0, 0, 4), max_leap=2).is_accepted


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("height", [0.4, 1.5])
def test_it_hops_on_and_off_a_deck_that_overhangs_the_floor(seed, height):
    deck = site(seed, slab(-6, 6, -6, 6), slab(-1.5, 1.5, -1.5, 1.5, 1.1, 1))
    for ends in ((-4, 0, 1), (0, 1.1, 0)), ((0, 1.1, 0), (0, 0, 0.5 if height < 1 else 4)):
        trip = deck.trip(*ends, 0.3, height, max_jump=1.1, max_drop=1.1)
        assert trip.has_arrived and trip.jumps == 1


@pytest.mark.parametrize("seed", SEEDS)
def test_it_hops_a_ledge_within_a_tight_corridor(seed):
    walls = [slab(x, x + 3, -4, 4, 4) for x in (-3.4, 0.4)]
    corridor = site(seed, slab(-3, 3, -4, 0), slab(-3, 3, 0, 4, 0.9), *walls)
    assert corridor.trip((0, 0, -3), (0, 0.9, 3), max_jump=1).has_arrived


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("max_jump", "climbs"), [(0.45, True), (0.35, False)])
def test_high_stairs_are_hopped_step_by_step(seed, max_jump, climbs):
    stairs = Stairs(position=(0, 1, 1), size=(0.8, 2, 2), steps=5)
    trip = site(seed, *two_banks(2, 2), stairs).trip((-1, 0, -3), (1, 2, 4), max_jump=max_jump)
    assert trip.has_arrived == trip.is_accepted == climbs


@pytest.mark.parametrize("species", ["grazer", "gunner"])
@pytest.mark.parametrize("angle", [0, 22.5, 100, 219])
def test_open_ground_is_crossed_in_a_straight_line(species, angle):
    way = np.array([math.sin(math.radians(angle)), 0, math.cos(math.radians(angle))])
    world = arena(spawn(-20 * way, species, **PLACID, view_distance=1), floor=90, player=(44, 0, 44))
    trip = send(world, 20 * way)
    assert trip.has_arrived and np.abs(np.cross(trip.track, way)[:, 1]).max() < 0.05


@pytest.mark.parametrize("seed", SEEDS)
def test_a_path_goes_round_a_row_of_fires(seed):
    fires = [Fire(position=(x, 0, 0), radius=1) for x in np.arange(-8, 5.0, 1.5)]
    trip = site(seed, slab(-8, 8, -6, 6), *fires).trip((-3, 0, -4), (-3, 0, 4))
    assert trip.has_arrived
    assert min(np.linalg.norm(trip.track - fire.position, axis=1).min() for fire in fires) > 1 + 1.5 * 0.3


def test_a_goal_that_only_fire_leads_to_is_refused_at_once():
    hall = site(0, slab(-1, 1, -6, 6), Fire(position=(0, 0, 0), radius=1))
    assert not hall.trip((0, 0, -4), (0, 0, 4)).is_accepted


@pytest.mark.parametrize(
    ("above", "is_accepted"), [(1, True), (-0.3, True), (5, False), (500, False), (-9, False)]
)
def test_a_goal_must_be_near_the_ground(above, is_accepted):
    assert arena(spawn((0, 0, 9))).move_to([0], (3, above, 3)).tolist() == [is_accepted]


@pytest.mark.parametrize("seed", range(3))
def test_a_herd_never_wanders_down_a_drop_that_it_cannot_climb(seed):
    terrace = block((0, 0.4, 0), (7, 0.8, 7), (0, 13 + 29 * seed, 0))
    herd = [spawn((0, 0.8, 0), count=15, radius=2, **mood, roam="anywhere") for mood in (PLACID, COWARD)]
    world = arena(terrace, *herd, player=(0, 0.8, 0), seed=seed)
    assert track(world, 30)[..., 1].min() > 0.79
    assert world.move_to(range(30), (10, 0, 10)).all()


def test_a_springy_herd_wanders_on_and_off_a_terrace():
    herd = spawn((0, 0.8, 0), count=15, radius=2, **PLACID, max_jump=0.9)
    heights = track(arena(block((0, 0.4, 0), (7, 0.8, 7), (0, 13, 0)), herd, player=(25, 0, 25)), 40)[..., 1]
    has_been_down = np.maximum.accumulate(heights < 0.01)
    assert has_been_down[-1].sum() > 7 and (has_been_down & (heights == 0.8)).any()


def test_a_chaser_goes_round_however_far_that_is():
    wall = block((-5, 1, 4), (150, 2, 0.3))
    world = arena(wall, spawn((0, 0, 8), **FIERCE, view_distance=200, memory=600), floor=160)
    events = run(world, 45)
    assert kinds(events, "player_hurt") and not kinds(events, "unreachable")


@pytest.mark.parametrize("penned", ["start", "goal"])
def test_a_pen_on_a_huge_plain_is_found_closed_without_searching_the_plain(penned):
    start, goal = [(0, 0, 20), (900, 0, -700)][:: 1 if penned == "start" else -1]
    world = arena(*pen(0, 20, 6), spawn(start), floor=8000)
    assert not world.move_to([0], goal)[0]
    assert len(world.ground.walk_map.table.baked) < 500


def test_a_way_round_a_wall_a_kilometre_long_is_found():
    world = arena(block((0, 1, 4), (1000, 2, 0.3)), spawn((30, 0, 8), **PLACID, run_speed=8), floor=1100)
    assert world.move_to([0], (30, 0, 0))[0]
    path = np.array(path_of(next(world for _ in ticks(world, 1) if world.tick > 14), 0, world.ground.paths))
    assert np.linalg.norm(np.diff(path, axis=0), axis=1).sum() == pytest.approx(940, rel=0.01)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("radius", [0.3, 0.625])
def test_footing_and_the_inspector_agree_with_the_creature(seed, radius):
    house = site(seed, slab(-5, 5, -5, 5), slab(-5, -0.45, 0, 0.2, 3), slab(0.45, 5, 0, 0.2, 3))
    start, goal = (-3, 0, -3), house.point((3, 0, 3))
    world = house.world(start, radius)
    footing = find_footing(world.ground, WalkLimits(radius, 0.4, 0.5, 1, 0, (house.point(start),)), goal[::2])
    is_shown = footing.reachable[np.linalg.norm(footing.points - goal, axis=1).argmin()]
    assert world.move_to([0], goal)[0] == is_shown == (radius < 0.45)
    run(world, 0.3)
    assert not is_shown or path_of(world, 0, Paths(world.ground.walk_map))[-1] == pytest.approx(
        goal, abs=0.01
    )


def test_a_save_in_the_middle_of_a_leap_resumes_exactly(tmp_path):
    banks = site(1, *two_banks(1.2), Ramp(position=(0, 0.5, 4), size=(2, 1, 2)))
    world = banks.world((-1, 0, -3), max_leap=1.5)
    world.move_to([0], banks.point((0, 0.7, 4.4)))
    next(True for _ in ticks(world, 5) if world.creatures.airborne[0])
    world.save(tmp_path / "leap.save")
    loaded = World.load(tmp_path / "leap.save")
    assert kinds(run(world, 4), "arrived") == kinds(run(loaded, 4), "arrived") != []
    assert world.digest() == loaded.digest()


def test_one_that_grows_beside_a_wall_makes_room_for_itself():
    world = arena(block((0, 1, 10), (9, 2, 1)), spawn((0, 0, 9), **PLACID))
    world.set_trait(0, "size", 4)
    assert 7.9 < world.creatures.position[0, 2] < 8.5 and send(world, (0, 0, 14)).has_arrived
