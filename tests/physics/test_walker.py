import numpy as np
import pytest

from brodilka import Command
from brodilka.content.level.objects import Cylinder, Ramp, Stairs, Terrain, Water
from brodilka.core.compass import facing
from brodilka.lab.testing import arena, block, run, ticks
from brodilka.physics.walker import HEIGHT, RADIUS, RUN_SPEED, WALK_SPEED

AHEAD, DASH = Command(forward=1), Command(forward=1, run=True)


def heights(world, seconds, play=None):
    return [world.player.position[1] for _ in ticks(world, seconds, play)]


@pytest.mark.parametrize(
    ("command", "speed"), [(AHEAD, WALK_SPEED), (DASH, RUN_SPEED), (Command(1, 1), WALK_SPEED)]
)
def test_player_walks_and_runs_with_no_faster_diagonal(command, speed):
    world = arena()
    run(world, 2, command)
    assert np.linalg.norm(world.player.position) == pytest.approx(2 * speed, rel=0.06)


def test_heading_90_faces_x_and_right_is_right():
    world = arena()
    run(world, 1, Command(forward=1, heading=90))
    run(world, 1, Command(right=1))
    assert world.player.position == pytest.approx([3.5, 0, -3.4], abs=0.3)


@pytest.mark.parametrize("heading", [0, 90, 180, 270])
def test_player_slides_along_each_face_of_a_box_and_backs_out(heading):
    ahead, right = np.array(facing(heading)), np.array(facing(heading + 90))
    world = arena(block((0, 1, 0), (12, 2, 12)), player=(-8 * ahead[0], 0, -8 * ahead[1]), heading=heading)
    run(world, 1.5, AHEAD)
    assert world.player.position[::2] @ ahead == pytest.approx(-6 - RADIUS, abs=0.05)
    run(world, 1, Command(forward=1, right=1))
    assert world.player.position[::2] @ right == pytest.approx(2.3, abs=0.3)
    run(world, 1, Command(forward=-1))
    assert world.player.position[::2] @ ahead < -9


def test_jump_under_a_low_ceiling_does_not_stick():
    world = arena(block((0, HEIGHT + 0.8, 0), (10, 1, 10)))
    run(world, 0.2)
    world.step(Command(jump=True))
    assert 0.1 < max(heights(world, 1)) <= 0.301
    assert world.player.grounded


def test_jump_clears_a_metre_and_cannot_be_repeated_in_the_air():
    world = arena()
    assert 1.0 < max(heights(world, 3, Command(jump=True))) < 1.25


def test_long_fall_stops_on_a_thin_floor():
    world = arena(block((0, -0.01, 0), (10, 0.02, 10)), floor=0, player=(0, 100, 0))
    assert min(heights(world, 6)) == pytest.approx(0, abs=0.01)
    assert world.player.grounded


@pytest.mark.parametrize("jump", [False, True])
def test_thin_wall_stops_a_runner(jump):
    world = arena(block((0, 2, 5), (60, 4, 0.02)))
    assert (
        max(world.player.position[2] for _ in ticks(world, 4, DASH._replace(jump=jump))) < 5 - RADIUS + 0.01
    )


@pytest.mark.parametrize(
    "way_up", [Stairs(position=(0, 1, 4), size=(3, 2, 3)), Ramp(position=(0, 1, 4.5), size=(3, 2, 2.05))]
)
def test_player_climbs_and_descends_without_leaving_the_ground(way_up):
    world = arena(way_up, block((0, 1, 15.5), (3, 2, 20)))
    run(world, 3, AHEAD)
    assert world.player.position[1] == pytest.approx(2, abs=0.01)
    assert all(world.player.grounded for _ in ticks(world, 3, Command(forward=-1)))
    assert world.player.position[1] == pytest.approx(0, abs=0.01)


@pytest.mark.parametrize(("height", "climbs"), [(0.2, True), (0.4, True), (0.6, False)])
def test_only_low_steps_are_climbed(height, climbs):
    world = arena(block((0, height / 2, 12), (20, height, 20)))
    run(world, 2, AHEAD)
    assert (world.player.position[2] > 3) == climbs


def test_player_jumps_onto_a_ledge():
    world = arena(block((0, 0.5, 12), (20, 1, 20)))
    run(world, 2, Command(forward=1, jump=True))
    run(world, 1)
    assert world.player.position[1] == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize("degrees", [50, 60, 75])
def test_steep_slope_cannot_be_climbed_and_sheds_the_player(degrees):
    run_length = 8 / np.tan(np.radians(degrees))
    world = arena(Ramp(position=(0, 4, 2 + run_length / 2), size=(50, 8, run_length)))
    assert max(heights(world, 3, DASH)) < 0.5
    assert max(heights(world, 6, DASH._replace(jump=True))) < 2.2
    world.player.place((0, 6.5, 2 + run_length * 0.7))
    run(world, 3)
    assert world.player.position[1] < 0.3
    assert world.player.grounded


@pytest.mark.parametrize("degrees", [50, 60])
def test_player_can_walk_and_jump_in_a_steep_gully(degrees):
    width = 6 / np.tan(np.radians(degrees))
    sides = [
        Ramp(position=(at * width / 2, 3, 0), size=(60, 6, width), rotation=(0, at * 90, 0)) for at in (-1, 1)
    ]
    world = arena(*sides, floor=0, player=(1, 4, 0))
    run(world, 2)
    run(world, 2, AHEAD)
    assert world.player.position[2] > 5
    assert 0.9 < max(heights(world, 4, Command(jump=True))) < 2


def test_a_long_fall_reports_its_landing():
    assert [event.amount > 25 for event in run(arena(player=(0, 20, 0)), 3) if event.kind == "land"] == [True]


def test_player_who_falls_into_the_void_returns_to_safe_ground():
    world = arena(floor=10)
    events = run(world, 1.5, DASH) + run(world, 3)
    assert [event.kind for event in events].count("player_returned") == 1
    assert world.player.grounded
    assert 0 < world.player.position[2] < 4


def test_deep_water_sends_the_player_back():
    world = arena(block((0, -5, 20), (60, 1, 60)), Water(position=(0, -0.5, 20), size=(60, 60)), floor=10)
    assert "player_returned" in [event.kind for event in run(world, 2, DASH)]


@pytest.mark.parametrize("seed", range(4))
def test_random_running_never_ends_inside_anything_or_stuck(seed):
    dice = np.random.default_rng(seed)
    clutter = [
        block(
            (x, dice.uniform(0, 2), z),
            tuple(dice.uniform(0.5, 4, 3)),
            tuple(dice.uniform(0, 90, 3) * (seed % 2)),
        )
        for x, z in dice.uniform(-12, 12, (30, 2))
    ]
    posts = [Cylinder(position=(x, 1, 14), size=(1, 6, 1)) for x in range(-9, 9, 2)]
    hills = Terrain(position=(0, 0, 0), size=(300, 300), hills=3, seed=seed)
    world = arena(*clutter, *posts, hills, floor=0, player=(0, 9, 0))
    travelled = []
    for _ in range(60):
        start = world.player.position
        homeward = np.degrees(np.arctan2(-start[0], -start[2]))
        command = Command(1, 0, homeward + dice.uniform(-130, 130), run=True, jump=dice.random() < 0.3)
        for events in ticks(world, 0.7, command):
            assert "player_returned" not in [event.kind for event in events]
            assert not world.ground.rays.inside(
                world.player.position + np.array([[0, 0.6, 0], [0, 1.6, 0]])
            ).any()
        travelled.append(np.linalg.norm(world.player.position - start))
    assert min(np.convolve(travelled, np.ones(12), "valid")) > 1
