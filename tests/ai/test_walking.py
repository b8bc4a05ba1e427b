import numpy as np
import pytest
from scipy.spatial.distance import pdist

from brodilka import Command
from brodilka.content.level.objects import Cylinder, Fire, Ramp, Stairs, Terrain, Water
from brodilka.lab.testing import block, run, ticks
from tests.ai.cast import COWARD, FAR_AWAY, FIERCE, PLACID, activities, kinds, pen, track
from tests.species import arena, spawn


def verdicts(world, seconds=30):
    """Every candidate that creature 0 draws."""
    return {
        candidate
        for _ in ticks(world, seconds)
        if world.tick % 14 == 0
        for candidate in world.explain(0).candidates
    }


@pytest.mark.parametrize("sunk", [0, 0.4])
def test_a_candidate_inside_a_crate_is_rejected(sunk):
    crate = block((0, 1.5 - sunk, 4), (30, 3, 6))
    world = arena(crate, spawn((0, 0, 0), **PLACID, roam="anywhere", walk_speed=0), player=FAR_AWAY)
    within = {verdict for (x, _, z), verdict in verdicts(world) if z > 1.3}
    assert within == {"inside geometry"}


@pytest.mark.parametrize(
    ("roam", "verdict"), [("visible", "behind an obstacle"), ("anywhere", "accepted, by a detour")]
)
def test_a_candidate_behind_a_wall_depends_on_roam(roam, verdict):
    world = arena(
        block((0, 1, 1), (8, 2, 0.2)), spawn((0, 0, 0), **PLACID, roam=roam, walk_speed=0), player=FAR_AWAY
    )
    assert {said for (_, _, z), said in verdicts(world) if z > 1.6} == {verdict}


@pytest.mark.parametrize("roam", ["visible", "anywhere"])
def test_only_a_grazer_that_roams_anywhere_goes_round(roam):
    world = arena(
        block((0, 1, 1), (5, 2, 0.2)), spawn((0, 0, 0), count=20, **PLACID, roam=roam), player=FAR_AWAY
    )
    went_round = any(world.creatures.column("is_routed").any() for _ in ticks(world, 15))
    assert went_round == (roam == "anywhere")


@pytest.mark.parametrize(
    ("rise", "verdict"),
    [
        (None, "void"),
        (-3, "too deep a drop"),
        (-0.8, "too deep a drop"),  # it could go down, but not back
        (2, "too high a rise"),
        (-0.45, "accepted"),
        (0.45, "accepted"),
    ],
)
def test_ledge_probes_tell_bad_ground_from_good(rise, verdict):
    beyond = [] if rise is None else [block((0, rise - 0.1, 11), (40, 0.2, 20))]
    grazer = spawn((0, 0, 0), **PLACID, max_jump=0.5, max_drop=1, walk_speed=0)
    world = arena(block((0, -0.5, -19), (40, 1, 40)), *beyond, grazer, floor=0, player=(0, 0, -35))
    assert {said for (_, _, z), said in verdicts(world) if z > 1.6} == {verdict}


@pytest.mark.parametrize(("max_jump", "gets_up"), [(0.9, True), (0.7, False)])
def test_an_allowed_rise_is_taken_as_a_visible_hop(max_jump, gets_up):
    world = arena(
        block((0, 0.4, 8), (6, 0.8, 6)), spawn((0, 0, 0), **PLACID, max_jump=max_jump), player=FAR_AWAY
    )
    assert world.move_to([0], (0, 0.8, 8)).tolist() == [gets_up]
    path = track(world, 6)[:, 0]
    assert (path[:, 1].max() > 0.9) == gets_up
    assert np.linalg.norm(np.diff(path, axis=0), axis=1).max() < 0.3
    assert not world.ground.rays.inside(path + np.array([0, 0.05, 0])).any()


@pytest.mark.parametrize("turn", [0, 27])
def test_nobody_falls_off_a_high_platform(turn):
    platform = block((0, 9.5, 0), (9, 1, 9), (0, turn, 0))
    crowd = [
        spawn((0, 10, 0), count=30, radius=3, **traits, health=1e4) for traits in (PLACID, COWARD, FIERCE)
    ]
    world = arena(platform, *crowd, spawn((2, 10, 2), "chaser", count=3, health=1e4), player=(0, 10, 0))
    places = track(world, 40, lambda world: Command(heading=world.tick * 7, swing=True))
    assert places[..., 1] == pytest.approx(10, abs=0.01)
    assert not np.isnan(
        world.ground.rays.floor(places[::5].reshape(-1, 3) + np.array([0, 0.1, 0]), 0.2)
    ).any()


def test_fenced_creatures_stay_inside_whatever_they_want():
    crowd = [
        spawn((0, 0, 0), count=15, radius=2, **traits, roam="anywhere") for traits in (PLACID, COWARD, FIERCE)
    ]
    world = arena(*pen(0, 0, 6, height=1.4), *crowd, player=(0, 0, -5))
    assert not world.move_to(range(45), (10, 0, 10)).any()
    assert np.abs(track(world, 40)[..., ::2]).max() < 2.9


RAILS = [block((0, height, 3), (60, 0.1, 0.06)) for height in (0.2, 0.5, 0.8, 1.1)]
PICKETS = [block((x / 5, 0.6, 3), (0.1, 1.2, 0.04)) for x in range(-75, 76)]


@pytest.mark.parametrize(
    ("fence", "species", "max_jump", "passes"),
    [
        (RAILS, "grazer", 0.5, False),
        (PICKETS, "grazer", 0.5, False),
        (RAILS[2:], "grazer", 0.5, True),
        (RAILS[2:], "sheep", 0.5, False),
        ([block((0, 0.1, 3), (60, 0.2, 0.1))], "grazer", 0.1, False),
        ([block((0, 0.1, 3), (60, 0.2, 0.1))], "grazer", 0.3, True),
    ],
)
def test_rails_pickets_and_kerbs_stop_those_that_they_should(fence, species, max_jump, passes):
    world = arena(
        *fence, spawn((0, 0, 0), species, **PLACID, max_jump=max_jump, size=1), floor=28, player=(0, 0, -13)
    )
    assert world.move_to([0], (0, 0, 6)).tolist() == [passes]
    assert (track(world, 20)[..., 2].max() > 3) == passes


@pytest.mark.parametrize("offset", [0, 0.1, 0.2, 0.3, 0.4])
def test_grazer_climbs_a_steep_plank(offset):
    plank = block((0, 1.9, 5 + offset), (3, 0.2, 6), (-42, 0, 0))
    world = arena(plank, spawn((0, 0, 0), **PLACID), player=FAR_AWAY)
    world.move_to([0], (0, 3.4, 6.5 + offset))
    assert kinds(run(world, 8), "arrived")


def test_an_order_that_a_fire_blocks_is_given_up_and_reported():
    world = arena(Fire(position=(0, 0, 8), radius=2), spawn((0, 0, 0), **PLACID), player=FAR_AWAY)
    world.move_to([0], (0, 0, 8))
    assert len(kinds(run(world, 45), "unreachable")) == 1


@pytest.mark.parametrize("crack", [0.01, 0.05, 0.6])
def test_a_crack_is_stepped_over_but_a_gap_is_not(crack):
    slabs = block((0, -0.5, -5), (10, 1, 10)), block((0, -0.5, 5 + crack), (10, 1, 10))
    world = arena(*slabs, spawn((0, 0, -3)), floor=0, player=(4, 0, -9))
    assert world.move_to([0], (0, 0, 5)).tolist() == [crack < 0.5]


@pytest.mark.parametrize("species", ["grazer", "sheep", "chaser"])
def test_chasers_keep_apart_in_a_corridor(species):
    walls = [block((x, 1.5, 0), (0.2, 3, 40)) for x in (-1, 1)]
    world = arena(*walls, spawn((0, 0, 10), species, count=12, **FIERCE, size=1, bite=0))
    run(world, 12)
    assert pdist(world.creatures.position).min() >= 0.9 * 2 * world.creatures.radius[0]


def test_a_giant_has_room_in_the_open():
    world = arena(spawn((0, 0, 9), "brute", size=4), player=FAR_AWAY)
    assert world.move_to([0], (-9, 0, 9)).all()


def test_creatures_keep_to_rolling_ground_and_out_of_holes_and_water():
    hills = Terrain(position=(0, 0, 0), size=(40, 40), hills=3, holes=((6, 0, 4), (-8, 5, 3)))
    lake = Water(position=(0, -1, 0), size=(40, 40))
    world = arena(
        hills, lake, spawn((0, 5, -8), count=150, radius=14, cowardice=0.8), floor=0, player=(0, 5, -8)
    )
    places = track(world, 40, lambda world: Command(0.5, 0, world.tick, swing=True))[::20].reshape(-1, 3)
    ground = world.ground.rays.floor(places + np.array([0, 1, 0]), 4)
    assert np.percentile(np.abs(ground - places[:, 1]), 99) < 0.05
    assert ground.min() > -1.4


def test_grazers_on_a_bridge_and_under_it_keep_to_their_floors():
    bridge = block((0, 2.9, 0), (5, 0.2, 20))
    world = arena(
        bridge, spawn((0, 3, 0), count=10, radius=2), spawn((0, 0, 0), count=10, radius=2), player=FAR_AWAY
    )
    places = track(world, 30)
    assert places[:, :10, 1] == pytest.approx(3, abs=0.01)
    assert places[:, 10:, 1] == pytest.approx(0, abs=0.01)
    assert np.ptp(places[..., 2], axis=0).min() > 1


def test_twelve_chasers_from_one_point_end_apart():
    world = arena(spawn((0, 0, 9), count=12, **FIERCE, size=1, bite=0))
    run(world, 6)
    assert min(pdist(world.creatures.position).min() for _ in ticks(world, 4)) >= 0.9 * 0.6
    assert np.linalg.norm(world.creatures.position, axis=1).max() < 3


def test_a_heap_spreads_out():
    world = arena(spawn((0, 0, 0), count=300, **PLACID), player=FAR_AWAY)
    run(world, 20)
    assert np.percentile(pdist(world.creatures.position), 0.05) > 0.45


@pytest.mark.parametrize("species", ["grazer", "sheep", "gunner", "healer", "brute", "chaser"])
@pytest.mark.parametrize("way_up", [Ramp, Stairs])
def test_move_to_finds_a_way_round_walls_and_up_a_floor(species, way_up):
    trap = [
        block((0, 1, 4), (10, 2, 0.3)),
        block((-5, 1, 1), (0.3, 2, 6)),
        block((5, 1, 1), (0.3, 2, 6), (0, 20, 0)),
    ]
    upstairs = [
        block((0, 2.9, 12), (12, 0.2, 6)),
        way_up(position=(10, 1.5, 12), size=(3, 3, 8), rotation=(0, -90, 0)),
    ]
    posts = [Cylinder(position=(x, 1, 7), size=(0.6, 2, 0.6)) for x in range(-9, 16, 3)]
    world = arena(
        *trap, *upstairs, *posts, spawn((0, 0, 0), species, view_distance=1, run_speed=4), player=FAR_AWAY
    )
    assert world.move_to([0], (0, 3, 12)).all()
    assert any(kinds(events, "arrived") for events in ticks(world, 45))
    assert world.creatures.position[0] == pytest.approx([0, 3, 12], abs=0.9)


def test_grazer_crosses_a_narrow_bridge_and_a_narrow_door():
    banks = (
        block((0, -0.5, -10), (20, 1, 20)),
        block((0, -0.5, 20), (20, 1, 20)),
        block((6, -0.1, 5), (0.9, 0.2, 11)),
    )
    door = block((-5.5, 1, 15), (10, 2, 0.4)), block((5.5, 1, 15), (10, 2, 0.4))
    world = arena(
        *banks, *door, spawn((-3, 0, -3), count=10, radius=2, **PLACID), floor=0, player=(0, 0, -19)
    )
    assert world.move_to(range(10), (-5, 0, 22)).all()
    assert len(kinds(run(world, 35), "arrived")) == 10


def test_a_path_does_not_cut_the_corner_of_a_step_that_is_too_high():
    step = block((0, 0.225, 0), (12, 0.45, 12), (0, 40, 0))
    world = arena(step, spawn((-12, 0, 0), count=12, radius=3, **PLACID, max_jump=0.3), player=FAR_AWAY)
    world.move_to(range(12), (12, 0, 0))
    assert len(kinds(run(world, 20), "arrived")) == 12


def test_chaser_finds_its_way_round_a_wall():
    world = arena(block((0, 1, 4), (14, 2, 0.3)), spawn((0, 0, 8), **FIERCE, view_distance=20))
    assert kinds(run(world, 9), "player_hurt")


def test_unreachable_player_is_reported_and_not_chased_for_ever():
    world = arena(block((0, 1.5, 0), (3, 3, 3)), spawn((0, 0, 8), **FIERCE), player=(0, 3, 0))
    assert kinds(run(world, 3), "unreachable")
    assert (activities(world, 24) == "attack").mean() < 0.5


def test_player_on_the_edge_of_a_low_ledge_is_out_of_a_grazers_reach():
    world = arena(
        block((0, 0.5, 0), (3, 1, 3)), spawn((0, 0, 8), **FIERCE, max_jump=0.5, size=1), player=(0, 1, 1.4)
    )
    assert kinds(run(world, 5), "unreachable")


def test_a_thousand_creatures_share_one_search():
    world = arena(
        block((0, 1, 0), (20, 2, 1)),
        spawn((0, 0, -15), count=1000, radius=12, **PLACID, size=1, max_jump=0.5, max_drop=1),
        player=FAR_AWAY,
    )
    assert world.move_to(np.ones(1000, bool), (0, 0, 15)).all()
    assert len(kinds(run(world, 60), "arrived")) > 980
    assert world.ground.paths.started == 1


def test_a_spawn_with_no_radius_is_exactly_there():
    world = arena(spawn((1.234, 0, 5.678), heading=45), spawn((-3, 7, 0)))
    assert world.creatures.position == pytest.approx(np.array([[1.234, 0, 5.678], [-3, 0, 0]]), abs=1e-4)
    assert world.creatures.heading[0] == 45
