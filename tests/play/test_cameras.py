import numpy as np
import pytest
from ursina import camera

from brodilka.content.level.objects import Box
from brodilka.core.compass import facing, heading_of, turn_between
from brodilka.lab.testing import arena
from brodilka.play.first_person_camera import FirstPersonCamera
from brodilka.play.scenic_camera import ScenicCamera, ending_camera

HEADINGS = np.random.default_rng(1).uniform(0, 360, 4).round(1).tolist()


def scenic(world):
    return ScenicCamera(world.player.position, world.player.heading, world.ground.rays)


@pytest.mark.parametrize("heading", HEADINGS)
def test_the_title_camera_looks_the_starts_way_unless_a_wall_is_there(heading):
    assert abs(turn_between(scenic(arena(heading=heading)).heading, heading)) < 10
    east, north = facing(heading)
    wall = Box(position=(3 * east, 5, 3 * north), size=(30, 10, 0.5), rotation=(0, heading, 0))
    assert abs(turn_between(scenic(arena(wall, heading=heading)).heading, heading)) > 60


def test_the_title_camera_turns_from_the_void_at_a_levels_edge():
    assert abs(turn_between(scenic(arena(player=(0, 0, 29), floor=60)).heading, 0)) > 60


@pytest.mark.parametrize("heading", HEADINGS)
def test_the_endings_camera_stands_back_from_the_player_even_with_a_wall_behind_them(heading):
    east, north = facing(heading)
    wall = Box(position=(-east, 5, -north), size=(30, 10, 0.5), rotation=(0, heading, 0))
    for world in (arena(heading=heading), arena(wall, heading=heading)):
        view = ending_camera(world)
        x, _, z = world.player.position - view.viewpoint
        assert np.hypot(x, z) > 5 and abs(turn_between(view.heading, heading_of(x, z))) < 10


@pytest.mark.parametrize("heading", HEADINGS)
def test_an_ending_in_a_cage_is_seen_from_the_start_and_not_through_the_bars(heading):
    places = (3 * np.array(facing(heading + turn)) for turn in range(0, 360, 15))
    world = arena(*(Box(position=(x + 15, 4, z), size=(0.3, 8, 0.3)) for x, z in places), heading=heading)
    world.player.place((15, 0, 0))
    assert np.hypot(*ending_camera(world).viewpoint[::2]) < 3


@pytest.mark.parametrize(("ceiling", "lowest"), [(30, 3), (2.2, 1.5)])
def test_in_death_the_camera_rises_clear_of_creatures_but_not_through_a_ceiling(ceiling, lowest):
    world = arena(Box(position=(0, ceiling + 0.5, 0), size=(9, 1, 9)))
    world.step()
    view = FirstPersonCamera(world.player, world.ground.rays)
    world.player.health = 0
    for _ in range(60):
        view.tick([])
        view.draw(1, 0, 0, 0, shake=True)
        assert 1.5 < camera.get_y() < ceiling - 0.2
    assert camera.get_y() > lowest and camera.get_p() < -30
