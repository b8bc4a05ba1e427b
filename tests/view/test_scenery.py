import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest
from msgspec.structs import replace

from brodilka import Command
from brodilka.content.level.light import Light
from brodilka.content.level.objects import (
    Beacon,
    Box,
    Food,
    Lamp,
    MeshFile,
    Pickup,
    Prop,
    Spawn,
    Terrain,
    Water,
)
from brodilka.view.scenery.surface_samples import lattice, sample_surfaces
from tests.view import studio
from tests.view.studio import (
    FROM_THE_SOUTH,
    first_view,
    leftovers,
    nodes_rebuilt,
    photograph,
    photograph_after,
)

LAWN = Box(position=(0, -0.5, 0), size=(40, 1, 40))
PAVING = replace(LAWN, color="#bbbbbb")
TOWER = Box(position=(0, 2, 0), size=(2, 4, 2), color="#ff0000")
HILLS = Terrain(position=(0, 0, 0), size=(80, 80), hills=1)
LOW_DOWN = ((0, 0.5, -5), (0, 0, 0))


@pytest.fixture(scope="module")
def run(display):
    with ProcessPoolExecutor(1, get_context("spawn"), studio.open_studio) as pool:
        yield lambda function, *arguments, **options: pool.submit(function, *arguments, **options).result()


def at(picture, x, z):
    """The colour of the ground at a point, seen from above."""
    return picture[studio.HEIGHT // 2 - round(20 * z), studio.WIDTH // 2 + round(20 * x)]


def differing(first, second):
    return (np.abs(first - second).max(axis=2) > 12).sum()


def test_a_bare_level_has_green_ground_under_a_blue_sky(run):
    picture = run(photograph, [LAWN], view=FROM_THE_SOUTH)
    assert np.median(picture[:10], axis=(0, 1)).argmax() == 2
    assert np.median(picture[-10:], axis=(0, 1)).argmax() == 1


@pytest.mark.parametrize("quality", ["low", "medium", "high"])
def test_a_tower_shades_the_ground_on_the_side_away_from_the_sun(run, quality):
    picture = run(photograph, [PAVING, TOWER], quality=quality)
    assert at(picture, 0, 0)[0] > 200 > 30 > at(picture, 0, 0)[1]
    assert at(picture, 2.6, 1.6).sum() < 0.8 * at(picture, -2.6, -1.6).sum()


def test_a_shadow_falls_far_from_the_middle_of_a_very_wide_level(run):
    wide, tower = replace(PAVING, size=(3000, 1, 3000)), replace(TOWER, position=(900, 2, 0))
    picture = run(photograph, [wide, tower], view=((900, 14, 0), (90, 0, 0)))
    assert at(picture, 2.6, 1.6).sum() < 0.8 * at(picture, -2.6, -1.6).sum()


def test_an_edited_level_looks_as_if_it_had_been_drawn_afresh(run):
    pond = Water(position=(0, 0.6, 0), size=(12, 12))
    before = [HILLS, TOWER, pond, Beacon(position=(4, 1, 0)), Prop(kind="tree", position=(-4, 0, 2))]
    after = [replace(HILLS, seed=2), replace(TOWER, position=(3, 2, -2)), pond, Food(position=(-6, 0, -3))]
    edited = run(photograph, before, after)
    assert differing(edited, run(photograph, after)) < 20
    assert differing(edited, run(photograph, before)) > 5000


def test_the_next_level_starts_with_none_of_the_last_ones_grass_or_shadows(run):
    last, following = [replace(LAWN, position=(0, 0.5, 0)), TOWER], [PAVING]
    arrived = run(first_view, last, following, view=FROM_THE_SOUTH)
    assert differing(arrived, run(first_view, following, view=FROM_THE_SOUTH)) == 0


def test_moving_one_box_rebuilds_only_its_own_chunk(run):
    boxes = [replace(TOWER, position=(x, 2, z)) for x in range(-95, 100, 10) for z in range(-95, 100, 10)]
    rebuilt, nodes = run(nodes_rebuilt, boxes, [replace(boxes[0], size=(3, 3, 3)), *boxes[1:]])
    assert rebuilt == 1 and nodes > 50


def test_sculpting_one_point_rebuilds_only_the_terrain_round_it(run):
    flat = Terrain(position=(0, 0, 0), size=(200, 200), heights=((0,) * 51,) * 51)
    raised = replace(flat, heights=(*flat.heights[:-1], (*flat.heights[-1][:-1], 3)))
    rebuilt, nodes = run(nodes_rebuilt, [flat], [raised])
    assert 0 < rebuilt <= 4 and nodes > 50


def test_a_hidden_object_is_hidden_only_for_the_editor(run):
    objects = [PAVING, replace(TOWER, hidden=True)]
    assert differing(run(photograph, objects), run(photograph, [PAVING, TOWER])) == 0
    assert differing(run(photograph, objects, respect_hidden=True), run(photograph, [PAVING])) == 0


def test_an_empty_level_is_all_sky(run):
    assert run(photograph, [TOWER], [])[..., 2].min() > 200


def test_grass_sways_on_a_lawn_and_none_grows_on_or_through_paving(run):
    def moved(objects):
        now, later = (run(photograph, objects, view=LOW_DOWN, seconds=seconds) for seconds in (0, 1))
        return differing(now[112:], later[112:])

    slab = replace(PAVING, position=(0, 0.02, 0), size=(40, 0.04, 40))
    assert moved([LAWN]) > 100 > 10 > moved([PAVING]) + moved([LAWN, slab])


def test_food_is_drawn_grazed_down_where_bugs_have_eaten(run):
    patch = [PAVING, Food(position=(0, 0, 0), radius=2, regrow=3600)]
    herd = Spawn(species="bug", position=(0, 0, 0), count=25, radius=2.5)
    bare = run(photograph, [PAVING], view=LOW_DOWN)
    spared = run(photograph_after, patch, [Command()] * 35, view=LOW_DOWN)
    grazed = run(photograph_after, [*patch, herd], [Command()] * 35 * 60, view=LOW_DOWN)
    assert differing(grazed, bare) < 0.6 * differing(spared, bare)


def test_water_is_blue_and_deeper_water_is_darker(run):
    def colour(depth):
        return run(photograph, [PAVING, Water(position=(0, depth, 0), size=(30, 30))]).mean(axis=(0, 1))

    assert colour(3)[2] > 1.5 * colour(3)[0]
    assert colour(3).sum() < 0.85 * colour(0.3).sum()


def test_a_beacon_turns_gold_once_it_is_lit(run):
    def gold(ticks):
        objects = [PAVING, Beacon(position=(0, 0, -14))]
        picture = run(photograph_after, objects, [Command()] * ticks, view=((0, 3, -22), (0, 0, 0)))
        return (picture[..., 0] > picture[..., 2] + 70).sum()

    assert gold(0) == 0 and gold(35 * 4) > 1000


def test_a_pickup_is_gone_once_taken(run):
    objects, view = [PAVING, Pickup(position=(0, 0, -12))], ((0, 1, -16), (0, 0, 0))
    empty = run(photograph, [PAVING], view=view)
    assert differing(run(photograph_after, objects, [], view=view), empty) > 300
    assert differing(run(photograph_after, objects, [Command(forward=1)] * 35, view=view), empty) == 0


def test_an_imported_wall_is_textured_and_seen_from_both_sides(run, tmp_path):
    from PIL import Image

    picture = Image.new("RGB", (8, 8), "#0000ff")
    picture.paste("#ff0000", (0, 0, 8, 4))
    picture.save(tmp_path / "flag.png")
    (tmp_path / "wall.mtl").write_text("newmtl flag\nKd 1 1 1\nmap_Kd flag.png\n")
    corners = "v -2 0 0\nv 2 0 0\nv 2 3.2 0\nv -2 3.2 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
    (tmp_path / "wall.obj").write_text(f"mtllib wall.mtl\nusemtl flag\n{corners}f 1/1 2/2 3/3 4/4\n")
    for view in (FROM_THE_SOUTH, ((0, 1.6, 8), (0, 180, 0))):
        seen = run(photograph, [MeshFile(file=str(tmp_path / "wall.obj"))], view=view)
        assert seen[90, 160].argmax() == 0 and seen[150, 160].argmax() == 2
        assert seen[150, 160, 1] < 30


def test_destroyed_scenery_leaves_nothing_behind(run):
    assert run(leftovers, [HILLS, Beacon(position=(0, 0, 0)), Water(position=(0, 0, 0), size=(9, 9))]) == 0


def test_draping_finds_each_floor_of_a_sloping_house():
    floor = np.array([[(0, 0, 0), (0, 0, 4), (4, 2, 4)], [(0, 0, 0), (4, 2, 4), (4, 2, 0)]], float)
    points = lattice((6, 4)) + np.array([0.3, 0.6])
    hits = sample_surfaces(np.concatenate([floor, floor + np.array([0, 5, 0])]), np.zeros(2), 1.0, points)
    assert np.bincount(hits.point, minlength=24).tolist() == [2] * 16 + [0] * 8
    assert np.allclose(hits.height % 5, points.reshape(-1, 2)[hits.point, 0] / 2)


def open_window_in(folder, **environment):
    script = folder / "start.py"
    script.write_text(
        "from brodilka.view.engine import open_window\nopen_window('test', sound=True).step()\n"
    )
    environment |= {"PYTHONPATH": os.pathsep.join(sys.path)}
    return subprocess.run(
        [sys.executable, script], env=os.environ | environment, capture_output=True, text=True
    )


def test_a_window_opens_silently_and_runs_no_stray_settings_file(display, tmp_path):
    for name in ("settings.py", "ursina_settings.py"):
        (tmp_path / name).write_text("import os; os._exit(9)")
    started = open_window_in(tmp_path)
    assert (started.returncode, started.stdout, started.stderr) == (0, "", "")


@pytest.mark.skipif(sys.platform != "linux", reason="only X has a DISPLAY")
def test_without_a_display_the_error_says_what_is_missing(tmp_path):
    assert (
        "BadInput: no window can be opened: DISPLAY is not set" in open_window_in(tmp_path, DISPLAY="").stderr
    )


@pytest.mark.parametrize("quality", ["low", "high"])
def test_night_is_dark_but_for_a_lamp_that_a_wall_shades_and_day_comes_back(run, quality):
    yard = [PAVING, Box(position=(2, 1.5, 0), size=(0.3, 3, 4)), Lamp(position=(0, 0, 0), height=1.5)]
    day = run(photograph, yard[:2], quality=quality)
    night = run(photograph, yard, quality=quality, light=Light(hour=0))
    lit, shaded, by_day = at(night, -4, 0).sum(), at(night, 4, 0).sum(), at(day, -4, 0).sum()
    assert by_day / 6 < shaded < by_day / 2 and lit > 1.7 * shaded
    assert np.array_equal(run(photograph, yard[:2], quality=quality), day)
