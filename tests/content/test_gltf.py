"""The ways in which glTF packs and places the same triangles."""

import json
from base64 import b64encode

import DracoPy
import numpy as np
import pytest
from PIL import Image
from scipy.spatial.transform import Rotation

from brodilka import BadInput, World
from brodilka.content.level.objects import Level, MeshFile, Start
from brodilka.content.meshes.load import load_mesh_file
from brodilka.content.meshes.mesh import normals
from tests.meshes import CUBE, write_gltf

TRIANGLE = np.array([[0, 0, 0], [1, 0, 0], [0, 0, -1]], "<f4")
COMPONENTS = {"int8": 5120, "uint8": 5121, "int16": 5122, "uint16": 5123, "float32": 5126}


class Builder:
    def __init__(self, path):
        self.path, self.data, self.views, self.accessors = path, b"", [], []

    def view(self, data, **fields):
        self.views.append({"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data), **fields})
        self.data += data + bytes(-len(data) % 4)
        return len(self.views) - 1

    def bare(self, **fields):
        self.accessors.append({"type": "VEC3", "componentType": 5126, **fields})
        return len(self.accessors) - 1

    def add(self, rows, dtype="float32", **fields):
        rows = np.array(rows, dtype).reshape(len(rows), -1)
        kind = {1: "SCALAR", 16: "MAT4"}.get(rows.shape[1], f"VEC{rows.shape[1]}")
        view = self.view(rows.tobytes())
        return self.bare(
            bufferView=view, count=len(rows), type=kind, componentType=COMPONENTS[dtype], **fields
        )

    def load(self, *primitives, nodes=({"mesh": 0},), mesh=None, **header):
        """The meshes, and all their triangles in the file's own axes and order."""
        tree = {
            "asset": {"version": "2.0"},
            "nodes": nodes,
            "meshes": [{"primitives": primitives, **(mesh or {})}],
            "buffers": [{"uri": "data:;base64," + b64encode(self.data).decode()}],
            "bufferViews": self.views,
            "accessors": self.accessors,
        }
        self.path.write_text(json.dumps(tree | header))
        self.meshes = load_mesh_file(self.path)
        return np.concatenate([mesh.triangles for mesh in self.meshes])[:, ::-1] * (1, 1, -1)


@pytest.fixture
def gltf(tmp_path):
    return Builder(tmp_path / "a.gltf")


@pytest.mark.parametrize(
    ("mode", "order"), [(5, [0, 1, 4, 2, 3]), (6, [0, 1, 2, 3, 4])], ids=["strip", "fan"]
)
@pytest.mark.parametrize("indexed", [False, True])
def test_strips_and_fans_cover_their_outline_and_face_one_way(gltf, mode, order, indexed):
    house = np.array([[0, 0, 0], [2, 0, 0], [2, 1, 0], [1, 2, 0], [0, 1, 0]])
    primitive = {"mode": mode, "attributes": {"POSITION": gltf.add(house if indexed else house[order])}}
    triangles = gltf.load(primitive | ({"indices": gltf.add(order, "uint8")} if indexed else {}))
    assert normals(triangles).tolist() == [[0, 0, 1]] * 3
    assert np.cross(*(triangles[:, 1:] - triangles[:, :1]).swapaxes(0, 1)).sum() / 2 == 3


@pytest.mark.parametrize("over_zeros", [False, True])
def test_sparse_rows_replace_the_stored_ones(gltf, over_zeros):
    sparse = {
        "count": 2,
        "indices": {"bufferView": gltf.view(bytes([9, 1, 2])), "byteOffset": 1, "componentType": 5121},
        "values": {"bufferView": gltf.view((TRIANGLE[1:] * 7).tobytes())},
    }
    position = gltf.bare(count=3, sparse=sparse) if over_zeros else gltf.add(TRIANGLE, sparse=sparse)
    assert np.array_equal(gltf.load({"attributes": {"POSITION": position}}), [TRIANGLE * 7])


@pytest.mark.parametrize(("normalized", "length"), [(True, 1), (False, 128)])
def test_quantized_interleaved_positions(gltf, normalized, length):
    rows = np.column_stack([[9, 9, 9], np.abs(TRIANGLE) * -128]).astype("int8")
    view = gltf.view(rows.tobytes(), byteStride=4)
    position = gltf.bare(bufferView=view, byteOffset=1, count=3, componentType=5120, normalized=normalized)
    triangles = gltf.load(
        {"attributes": {"POSITION": position}}, extensionsRequired=["KHR_mesh_quantization"]
    )
    assert np.array_equal(triangles, [np.abs(TRIANGLE) * -length])


def test_each_instance_is_a_solid_placed_within_its_node(gltf):
    rng = np.random.default_rng(1)
    turns, moves = Rotation.from_quat(rng.normal(size=(3, 4))), rng.uniform(-9, 9, (3, 3))
    scales = np.array([[1, 2, 3], [1, -1, 1], [2, 2, 2]])
    parts = {"TRANSLATION": gltf.add(moves), "ROTATION": gltf.add(turns.as_quat()), "SCALE": gltf.add(scales)}
    node = {"mesh": 0, "scale": [2, 1, 1], "extensions": {"EXT_mesh_gpu_instancing": {"attributes": parts}}}
    triangles = gltf.load({"attributes": {"POSITION": gltf.add(CUBE.reshape(-1, 3))}}, nodes=[node])
    for at, centres in enumerate(triangles.mean(axis=1).reshape(3, 12, 3)):
        expected = (turns[at].apply(CUBE.mean(axis=1) * scales[at]) + moves[at]) * (2, 1, 1)
        assert centres == pytest.approx(expected, abs=1e-5)
    assert set(gltf.meshes[0].solids) == {0, 1, 2}


def test_instances_count_toward_the_limit_before_they_are_made(gltf):
    many = {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": gltf.bare(count=10**9)}}}
    with pytest.raises(BadInput, match="1,000,000,000 triangles"):
        gltf.load({"attributes": {"POSITION": gltf.add(TRIANGLE)}}, nodes=[{"mesh": 0, "extensions": many}])


def test_a_skinned_mesh_follows_its_joints_and_not_its_node(gltf):
    bound = np.eye(4)
    bound[3, :3] = 0, -1, 0
    attributes = {
        "POSITION": gltf.add(TRIANGLE),
        "JOINTS_0": gltf.add([[0, 1, 0, 0]] * 3, "uint8"),
        "WEIGHTS_0": gltf.add([[1, 0, 0, 0], [0.5, 0.5, 0, 0], [0, 1, 0, 0]]),
    }
    nodes = [
        {"mesh": 0, "skin": 0, "scale": [0.01] * 3},
        {"translation": [0, 2, 0], "children": [2]},
        {"translation": [0, 5, 0]},
    ]
    skin = {"joints": [1, 2], "inverseBindMatrices": gltf.add([np.eye(4), bound])}
    [triangle] = gltf.load({"attributes": attributes}, nodes=nodes, skins=[skin])
    assert (triangle - TRIANGLE).tolist() == [[0, 2, 0], [0, 4, 0], [0, 6, 0]]


def test_morph_targets_apply_by_the_nodes_weights_or_else_the_meshs(gltf):
    targets = [{"POSITION": gltf.add([[0, rise, 0]] * 3)} for rise in (4, 10)]
    primitive = {"attributes": {"POSITION": gltf.add(TRIANGLE)}, "targets": targets}
    nodes = [{"mesh": 0}, {"mesh": 0, "weights": [0, -1]}]
    assert gltf.load(primitive, nodes=nodes, mesh={"weights": [0.5, 1]})[:, 0, 1].tolist() == [12, -10]


def test_draco_gives_the_triangles_and_their_colours(gltf):
    points, faces = np.unique(CUBE.reshape(-1, 3), axis=0, return_inverse=True)
    colors = ((points + 0.5) * 255).astype("uint8")
    packed = DracoPy.encode(points, faces.reshape(-1, 3), generic_attributes={7: colors})
    ids = {"POSITION": DracoPy.decode(packed).get_attribute_by_type(0)["unique_id"], "COLOR_0": 7}
    primitive = {
        "attributes": {
            "POSITION": gltf.bare(count=8),
            "COLOR_0": gltf.bare(count=8, componentType=5121, normalized=True),
        },
        "indices": gltf.bare(count=36, type="SCALAR", componentType=5123),
        "extensions": {"KHR_draco_mesh_compression": {"bufferView": gltf.view(packed), "attributes": ids}},
    }
    gltf.load(primitive, extensionsRequired=["KHR_draco_mesh_compression"])
    [mesh] = gltf.meshes
    assert mesh.solids.tolist() == [0] * 12
    assert mesh.colors == pytest.approx(mesh.triangles * (1, 1, -1) + 0.5, abs=1e-3)
    gltf.views[-1]["byteLength"] //= 2
    with pytest.raises(BadInput, match="is damaged"):
        gltf.load(primitive)


def textured(folder, image, slot=None, sampler=None):
    image.save(folder / "a.png")
    return write_gltf(
        folder / "a.glb",
        attributes={f"TEXCOORD_{at}": np.tile(np.array([at, 0], "<f4"), (36, 1)) for at in (0, 1)},
        materials=[{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, **(slot or {})}}}],
        textures=[{"source": 0, "sampler": 0}],
        samplers=[sampler or {}],
        images=[{"uri": "a.png"}],
    )


def test_a_sixteen_bit_grey_stays_grey(tmp_path):
    [mesh] = load_mesh_file(textured(tmp_path, Image.fromarray(np.full((2, 2), 100 * 257, np.uint16))))
    assert (mesh.texture == (100, 100, 100, 255)).all()


def test_a_texture_transform_scales_then_turns_then_moves(tmp_path):
    transform = {"texCoord": 1, "scale": [2, 5], "rotation": np.pi / 2, "offset": [0.25, 0]}
    slot = {"extensions": {"KHR_texture_transform": transform}}
    [mesh] = load_mesh_file(textured(tmp_path, Image.new("RGB", (2, 2)), slot))
    assert mesh.uvs[0, 0] == pytest.approx([0.25, 3])


def test_a_sampler_is_read_and_kept_in_a_save(tmp_path):
    textured(tmp_path, Image.new("RGB", (2, 2)), sampler={"wrapS": 33071, "wrapT": 33648, "magFilter": 9728})
    level = Level(
        player=Start(position=(0, 1, 0)), objects=(MeshFile(file="a.glb"),), path=tmp_path / "a.json"
    )
    World(level).save(tmp_path / "a.save")
    [[mesh]] = World.load(tmp_path / "a.save").kit.meshes.values()
    assert mesh.sampler == ("clamp", "mirror", False)
