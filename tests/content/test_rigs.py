"""Reading glTF creatures. tests/view/test_rigged.py draws them."""

import json
import shutil
from pathlib import Path

import msgspec
import numpy as np
import pytest

from brodilka import World
from brodilka.content.meshes.mesh import normals
from brodilka.content.models.clips import match_clips
from brodilka.content.models.rig import LEVELS, Rig, colors_at
from brodilka.content.species.files import load_species
from brodilka.core.errors import BadInput
from brodilka.sim.recording import Recorder
from tests.meshes import CUBE
from tests.rigs import BLUE, HEIGHT, ORANGE, STRIDE, WHITE, Gltf, beast, box, quaternion
from tests.species import arena, spawn, variant

FOX = 'model = "fox.glb"'


def baked(folder, file, text=FOX):
    file.write(folder / "fox.glb")
    return load_species(variant(folder, "fox", "grazer", text)[0]).model.rig


def frames(rig, pose):
    clip = next(clip for clip in rig.clips if clip.pose == pose)
    return rig.places()[clip.first : clip.last + 1]


def painted(rig, color, level=0):
    """The standing triangles of this colour."""
    corners = rig.vertex_table()[rig.faces(level)]
    textures = [(None if it.picture is None else rig.pixels(it.picture), it.sampler) for it in rig.materials]
    colors = 255 * colors_at(corners, np.full(corners.shape, 1 / 3), textures)[:, :3]
    return rig.places()[0, corners["point"][np.abs(colors - color).max(axis=1) < 2]]


@pytest.mark.parametrize("skinned", [True, False])
@pytest.mark.parametrize("facing", [0, 90, 180, -90])
def test_it_stands_on_the_ground_and_faces_the_way_that_it_walks(tmp_path, skinned, facing):
    rig = baked(tmp_path, beast(skinned=skinned, facing=facing))
    heights = rig.places()[0, :, 1]
    assert (heights.min(), heights.max()) == pytest.approx((0, 1), abs=1e-3)
    assert painted(rig, WHITE)[..., 2].min() > 0.2
    assert painted(rig, BLUE)[..., 0].max() < 0, "its left is on its left"
    head = painted(rig, WHITE)
    assert ((head.mean(axis=1) - head.mean(axis=(0, 1))) * normals(head)).sum(axis=1).min() > 0


def test_with_no_clips_it_faces_as_gltf_says_unless_turned(tmp_path):
    assert painted(baked(tmp_path, beast(())), WHITE)[..., 2].min() > 0.2
    turned = baked(tmp_path, beast(()), 'model = { file = "FOX.glb", turn = 90 }')
    assert painted(turned, WHITE)[..., 0].min() > 0.2 and not turned.clips


@pytest.mark.parametrize("travels", [False, True])
@pytest.mark.parametrize("idle", [("Idle",), ()])
def test_the_stride_is_measured_and_a_travelling_clip_stays_in_place(tmp_path, travels, idle):
    rig = baked(tmp_path, beast((*idle, "Walk", "Run"), travels=travels))
    strides = {clip.pose: clip.stride * HEIGHT for clip in rig.clips}
    assert (strides["walk"], strides["run"]) == pytest.approx((STRIDE, 2 * STRIDE), rel=0.05)
    assert np.abs((frames(rig, "run") - rig.places()[0]).mean(axis=1)).max() < 0.05


def test_a_skin_and_moving_nodes_give_the_same_creature(tmp_path):
    one, other = (baked(tmp_path, beast(("Idle", "Eat"), skinned=it)) for it in (True, False))
    assert np.sort(frames(one, "graze"), axis=1) == pytest.approx(
        np.sort(frames(other, "graze"), axis=1), abs=1e-3
    )
    assert frames(one, "graze")[..., 1].max() < 0.85


@pytest.mark.parametrize(
    ("interpolation", "values", "expected"),
    [
        ("LINEAR", (0, 4), lambda t: 4 * t),
        ("STEP", (0, 4), lambda t: 4 * np.floor(t)),
        ("CUBICSPLINE", (9, 0, 1, 0, 4, 9), lambda t: 4 * t * t * (3 - 2 * t) + 2 * t * (1 - t) ** 2),
    ],
)
def test_each_interpolation(tmp_path, interpolation, values, expected):
    file = Gltf()
    node = file.add("nodes", mesh=file.mesh(CUBE))
    file.clip("Attack", (1, 3), {(node, "translation"): np.outer(values, (0, 1, 0))}, interpolation)
    lifted = frames(baked(tmp_path, file), "strike")[..., 1].min(axis=1)
    assert lifted == pytest.approx(expected(np.linspace(0, 1, len(lifted))), abs=1e-3)


def test_a_turn_is_even_and_takes_the_short_way(tmp_path):
    file = Gltf()
    node = file.add("nodes", mesh=file.mesh(box((0, 0, 2), 1)))
    file.clip("Attack", (0, 1), {(node, "rotation"): quaternion((0, 1, 0), (0, 160 - 360))})
    middles = frames(baked(tmp_path, file), "strike").mean(axis=1) + np.array((0, 0, 2))
    assert np.degrees(np.arctan2(-middles[:, 0], middles[:, 2])) == pytest.approx(
        np.linspace(0, 160, 31), abs=0.1
    )


def test_morph_targets_and_mirrored_nodes(tmp_path):
    file, corners = Gltf(), CUBE.reshape(-1, 3)
    node = file.add(
        "nodes", mesh=file.mesh(CUBE, targets=[corners * 0, corners * (2, 0, 0)]), scale=[-1, 1, 1]
    )
    file.clip("Attack", (0, 1), {(node, "weights"): (0, 0, 0, 1)})
    rig = baked(tmp_path, file)
    assert np.ptp(frames(rig, "strike")[[0, 15, -1], :, 0], axis=1) == pytest.approx((1, 2, 3), abs=1e-3)
    triangles = rig.places()[0, rig.vertex_table()["point"][rig.faces(0)]]
    assert ((triangles.mean(axis=1) - (0, 0.5, 0)) * normals(triangles)).sum(axis=1).min() > 0


def test_every_level_of_detail_keeps_its_outline_and_colours(tmp_path):
    rig = baked(tmp_path, beast(splits=4))
    whole = np.ptp(rig.places()[0], axis=0)
    for level, most in enumerate(LEVELS):
        assert 0.9 * most < len(rig.faces(level)) <= most
        points = rig.places()[0, rig.vertex_table()["point"][rig.faces(level)].ravel()]
        assert np.ptp(points, axis=0) == pytest.approx(whole, rel=0.12)
        assert painted(rig, WHITE, level)[..., 2].min() > 0.2 and len(painted(rig, ORANGE, level))
        feet = points[points[:, 1] < 0.15]
        assert len(np.unique(np.sign(feet[:, ::2] - feet[:, ::2].mean(axis=0)), axis=0)) == 4


@pytest.mark.parametrize(
    ("names", "table", "expected"),
    [
        ("Survey Walk Run", {}, {"stand": 0, "walk": 1, "run": 2}),
        (
            "Idle_HitReact1 Idle_2 Idle Gallop_Jump Gallop Eating",
            {},
            {"pain": 0, "stand": 2, "run": 4, "graze": 5},
        ),
        (
            "Rig|RunAttack Rig|RUNNING Rig|walk-cycle fall die",
            {},
            {"strike": 0, "run": 1, "walk": 2, "fall": 4},
        ),
        ("Take001", {}, {"walk": 0}),
        ("white prune", {}, {}),
        ("Rig|Шаг Walk Idle x", {"walk": "шаг", "stand": "", "rear": 3}, {"walk": 0, "rear": 3}),
    ],
)
def test_clips_are_matched_by_name_or_by_the_table(names, table, expected):
    assert match_clips(names.split(), table) == expected


def with_change(change):
    file = beast()
    change(file.header)
    return file


@pytest.mark.parametrize(
    ("text", "change", "message"),
    [
        ('model = "wolf.glb"', len, r"fox.toml: model: .*wolf.glb"),
        ('model = "fox.fbx"', len, "fox.fbx is not a glTF or GLB file"),
        ('model = { file = "fox.glb", clips = { walk = "Wlak" } }', len, r'clips.walk: .*"Wlak".*Walk'),
        ('model = { file = "fox.glb", clips = { wlak = "Walk" } }', len, r'clips.wlak: .*"walk"'),
        ('model = { file = "fox.glb", clips = { walk = 2 } }', len, "numbered 0 to 1"),
        ('model = { file = "fox.glb", shapes = [{}] }', len, "either a file, or shapes"),
        ('model = { file = "fox.glb", gait = { stride = 2 } }', len, "stride goes beside its file"),
        ("model = { height = 2 }", len, "height is for a glTF model"),
        (FOX, lambda it: [node.pop("mesh", 0) for node in it["nodes"]], "has no triangles"),
        (
            FOX,
            lambda it: it["accessors"][1].update(count=3_000_000),
            "triangles, and a creature may have 200,000",
        ),
        (FOX, lambda it: it["nodes"].extend([{}] * 2000), "nodes, and a creature may have 2,000"),
        (FOX, lambda it: it["nodes"][6].update(scale=[0, 0, 0]), "scaled to nothing"),
        (FOX, lambda it: it["skins"][0]["joints"].pop(), "names joint 5, and its skin has 5"),
        (
            FOX,
            lambda it: it.update(images=[{"uri": "fur.png"}]),
            "a texture cannot be used: fur.png is missing",
        ),
        (
            FOX,
            lambda it: it["animations"][1]["samplers"][0].update(output=0),
            "6 values of translation for 5",
        ),
        (FOX, lambda it: it["animations"][0].pop("channels"), "is damaged"),
    ],
)
def test_a_model_that_cannot_be_used_names_the_cause(tmp_path, text, change, message):
    with pytest.raises(BadInput, match=message):
        baked(tmp_path, with_change(change), text)


def test_a_model_file_names_its_gltf_from_its_own_folder_and_each_file_is_watched(tmp_path):
    (folder := tmp_path / "мои модели").mkdir()
    beast().write(folder / "fox.gltf")
    (folder / "look.toml").write_text('file = "fox.gltf"\nheight = 2')
    variant(tmp_path, "fox", "grazer", 'model = "мои модели/look.toml"')
    (cub := tmp_path / "cub.toml").write_text('base = "fox.toml"')
    for _ in range(2):
        model = load_species(cub, read := []).model
        assert {"look.toml", "fox.gltf", "fox.bin"} <= {path.name for path in read}
    assert model.height == 2 and model.file is None
    header = json.loads((folder / "fox.gltf").read_text())
    (folder / "fox.bin").write_bytes(bytes(header["buffers"][0]["byteLength"]))
    with pytest.raises(BadInput):
        load_species(cub)


def test_saves_and_replays_need_no_other_file_and_hold_no_path(tmp_path):
    (folder := tmp_path / "private").mkdir()
    beast().write(folder / "secret.glb")
    world = arena(spawn((0, 0, 5), "fox"), species=variant(folder, "fox", "grazer", 'model = "secret.glb"'))
    recorder = Recorder(world)
    beast(("Idle", "Eat")).write(folder / "secret.glb")
    world.reload_species()
    recorder.step()
    rig = world.creatures.species_of(0).model.rig
    assert {clip.pose for clip in rig.clips} == {"stand", "graze"}
    world.save(tmp_path / "a.save")
    recorder.save(tmp_path / "a.replay")
    shutil.rmtree(folder)
    (replay := Recorder.load(tmp_path / "a.replay")).seek(1)
    for opened in (World.load(tmp_path / "a.save"), replay.world):
        species = opened.creatures.species_of(0)
        assert species.model.rig == rig
        assert b"secret" not in (stored := msgspec.msgpack.encode(species)) and b"private" not in stored


@pytest.mark.parametrize("field", ["frames", "vertices", "levels", "pictures"])
def test_a_damaged_rig_in_a_save_is_refused(tmp_path, field):
    data = msgspec.to_builtins(baked(tmp_path, beast()), builtin_types=(bytes,))
    data[field] = data[field][:60] if isinstance(data[field], bytes) else [b"\xff" * 6] * len(data[field])
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(data, Rig, builtin_types=(bytes,))


def test_the_frozen_save_of_a_rig_opens():
    world = World.load(Path(__file__).parents[1] / "samples" / "rigged.save")
    world.step()
    rig = world.creatures.species_of(0).model.rig
    assert len(frames(rig, "walk")) == 31 and painted(rig, WHITE)[..., 2].min() > 0.2
