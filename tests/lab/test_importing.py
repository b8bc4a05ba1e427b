import json
import os
import subprocess
import sys

import numpy as np
import pytest

from brodilka import BadInput, load_level
from brodilka.content.kit import gather_meshes
from brodilka.content.level.geometry import object_meshes
from brodilka.content.level.objects import Box, MeshFile, Spawn
from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.lab.importing import import_level
from brodilka.lab.problems import find_problems
from tests.meshes import CUBE, obj_text
from tests.windows import ROOT

SCENE = ROOT / "tests" / "samples" / "stock_scene.csv"


def slab(x, top, width):
    return CUBE * (width, 1, width) + (x, top - 0.5, 0)


def spawns(level):
    return [thing for thing in level.objects if isinstance(thing, Spawn)]


def corners(level, kind):
    files = gather_meshes(level)
    things = [thing for thing in level.objects if isinstance(thing, kind) and thing.name != "ground"]
    return np.concatenate([mesh.triangles for it in things for mesh in object_meshes(it, files)]).reshape(
        -1, 3
    )


@pytest.fixture
def imported(tmp_path):
    def run(name, text, **options):
        (tmp_path / name).write_bytes(text.encode())
        _, notes = import_level(tmp_path / name, tmp_path / "out" / "level.json", overwrite=True, **options)
        return load_level(tmp_path / "out" / "level.json"), notes

    return run


@pytest.mark.parametrize("apart", [30, 6000])
def test_the_start_and_the_bugs_go_on_the_largest_area(imported, apart):
    level, _ = imported("islands.obj", obj_text([*slab(0, 0, 10), *slab(apart, 7, 20), *slab(-apart, 3, 12)]))
    for x, y, z in [level.player.position, *(spawn.position for spawn in spawns(level))]:
        assert abs(x - apart) < 10 and y == pytest.approx(7, abs=0.01) and abs(z) < 10
    assert spawns(level) and find_problems(level) == []


def test_the_start_is_in_a_room_and_not_on_its_roof(imported):
    level, _ = imported("room.obj", obj_text([*CUBE[:, ::-1] * (12, 3, 12)]))
    assert level.player.position[1] == pytest.approx(-1.5, abs=0.01)


def test_a_z_up_file_in_centimetres_is_set_upright(imported):
    tower = CUBE * (100, 100, 500) + (300, 400, 250)
    level, _ = imported("cad.obj", obj_text([*CUBE * (2000, 2000, 10), *tower]), scale=0.01, up="z")
    points = corners(level, MeshFile)
    assert points[points[:, 1] > 4].mean(axis=0) == pytest.approx([3, 5, 4], abs=0.2)


def test_a_model_with_nothing_to_walk_on_gets_ground(imported):
    level, notes = imported("crate.obj", obj_text(CUBE))
    assert "ground was added" in notes[0] and find_problems(level) == []


def test_a_mesh_past_the_extent_is_refused_with_the_fix(imported):
    with pytest.raises(BadInput, match=r"reaches 25,000 m .* smaller scale"):
        imported("millimetres.obj", obj_text(CUBE * 50_000))


def test_an_existing_file_is_not_replaced_unasked(tmp_path):
    (mesh := tmp_path / "crate.obj").write_text(obj_text(CUBE))
    (output := tmp_path / "level.json").write_text("a week of work")
    with pytest.raises(BadInput, match="exists already"):
        import_level(mesh, output)
    with pytest.raises(BadInput, match="is the file being imported"):
        import_level(mesh, mesh, overwrite=True)
    assert output.read_text() == "a week of work" and mesh.read_text() == obj_text(CUBE)


def test_a_stock_scene_becomes_boxes_and_a_mesh_with_a_list_of_the_rest(imported):
    level, notes = imported("scene.csv", SCENE.read_text("utf-8"))
    boxes = {thing.name: thing for thing in level.objects if isinstance(thing, Box)}
    assert boxes["ящик"] == Box(
        name="ящик", position=(2, 1.375, 3), size=(1, 2.75, 1), rotation=(0, 30, 0), color="#ff0000"
    )
    assert boxes["lid"].position == (2, 2.75, 3) and boxes["lid"].color == "#0083ff"
    shapes = corners(level, MeshFile)
    assert shapes.min(axis=0) == pytest.approx([-10, -2, -10]) and shapes[:, 1].max() == pytest.approx(2)
    assert notes == [
        'left out the texture "grass"; a plain colour stands in (line 2)',
        "left out ClassSpawner, which runs Python code (line 6)",
        'left out the model "teapot", which is not in the scene\'s file (line 7)',
    ]
    assert level.player.position[1] == 0 and find_problems(level) == []


@pytest.mark.parametrize("parent_scale", [(2, 2, 2), (-1, 1, 1), (1, 3, 1)], ids=["even", "mirror", "shear"])
def test_a_child_lands_where_its_parent_puts_it(imported, parent_scale):
    level, _ = imported(
        "scene.csv",
        "class;name;parent;model;position;rotation;scale\n"
        "Entity;;'arm';'cube';Vec3(1, 2, 3);Vec3(10, 20, 30);Vec3(1, 2, 3)\n"
        f"Entity;'arm';;;Vec3(5, 0, 0);Vec3(40, 50, 60);Vec3{parent_scale}\n",
    )
    child = CUBE.reshape(-1, 3) * (1, 2, 3) @ rotation_matrix((10, 20, 30)).T + (1, 2, 3)
    expected = child * parent_scale @ rotation_matrix((40, 50, 60)).T + (5, 0, 0)
    gaps = np.linalg.norm(corners(level, Box | MeshFile)[:, None] - expected, axis=2)
    assert max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 0.001


@pytest.mark.parametrize("rotation", [(90, 30, 20), (-90, 10, 0), (0, 180, 0), (130, -20, 75)])
def test_a_cube_keeps_its_rotation(imported, rotation):
    level, _ = imported("scene.csv", f"class;model;rotation\nEntity;'cube';Vec3{rotation}")
    assert rotation_matrix(level.objects[0].rotation) == pytest.approx(rotation_matrix(rotation), abs=1e-4)


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r\r\n"),
        lambda text: text.replace(";", "\t"),
        lambda text: "".join(";".join(line.split(";")[::-1]) + "\n" for line in text.splitlines()),
        lambda text: text.replace("wall_height", "Wall Height"),
        lambda text: "My scene\n\n" + text.replace("class;", "Class ;"),
        lambda text: "".join('"' + line.replace(";", '","') + '"\n' for line in text.splitlines()),
    ],
)
def test_a_stock_scene_reads_the_same_however_it_was_saved(imported, resave):
    text = SCENE.read_text("utf-8")
    assert imported("scene.csv", resave(text))[0] == imported("scene.csv", text)[0]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Entity;;;'cube';open('touched', 'w')", "line 2: position: cannot read"),
        ("Entity;;;'cube';Vec3(nan, 0, 0)", "line 2: position: cannot read"),
        ("Entity;;;'cube';Vec3(1,5, 2,5, 0)", "line 2: position: cannot read"),
        ("Entity;'a';'a';'cube';", "line 2: parent: it is its own ancestor"),
        ("Entity;;;'teapot';", "has nothing to build a level from"),
    ],
)
def test_a_bad_stock_scene_is_named_by_line_and_never_run(imported, tmp_path, monkeypatch, rows, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(BadInput, match=cause):
        imported("scene.csv", "class;name;parent;model;position\n" + rows)
    assert [path.name for path in tmp_path.iterdir()] == ["scene.csv"]


def test_a_stock_scene_in_another_encoding_is_refused_and_not_garbled(tmp_path):
    (tmp_path / "a.csv").write_bytes("class;name;model\nEntity;'Стена';'cube'".encode("cp1251"))
    with pytest.raises(BadInput, match="line 2: is not UTF-8"):
        import_level(tmp_path / "a.csv", tmp_path / "a.json")


@pytest.mark.slow
def test_other_peoples_files_all_import_and_are_playable(shared_data, tmp_path):
    files = [path for path in sorted(shared_data.rglob("*")) if path.suffix in (".obj", ".glb", ".csv")]
    assert files
    for file in files:
        import_level(file, output := tmp_path / f"{file.name}.json")
        assert spawns(load_level(output)) and find_problems(load_level(output)) == [], file.name


def test_a_folder_in_another_script_works_in_the_c_locale(tmp_path):
    (folder := tmp_path / "Мои игры" / "уровень 1.2").mkdir(parents=True)
    (folder / "пол.obj").write_text("mtllib цвет.mtl\nusemtl мох\n" + obj_text(slab(0, 0, 20)), "utf-8")
    (folder / "цвет.mtl").write_text("newmtl мох\nKd 0 1 0\n", "utf-8")
    level = folder / "пещера.json"

    def brodilka(*arguments):
        command = [sys.executable, ROOT / "main.py", *arguments]
        return subprocess.run(
            command, env=os.environ | {"LC_ALL": "C"}, capture_output=True, check=True
        ).stdout

    assert b"left out" not in brodilka("import", folder / "пол.obj", "--output", level)
    assert '"file": "пол.obj"' in level.read_text("utf-8")
    assert b"playable" in brodilka("check", level)
    summary = json.loads(
        brodilka("simulate", level, "--seconds", "1", "--json", "--plot", folder / "вид.png")
    )
    assert summary["species"]["bug"]["alive"] > 0 and (folder / "вид.png").exists()
