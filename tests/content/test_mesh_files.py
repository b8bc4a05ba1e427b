import numpy as np
import pytest
import trimesh
from PIL import Image

from brodilka.content.meshes.load import load_mesh_file
from brodilka.content.meshes.mesh import normals
from brodilka.content.meshes.polygons import triangulate
from brodilka.core.errors import BadInput
from tests.meshes import CUBE, obj_text, write_gltf

FLOOR = "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nvt 0 0\nvt 0 1\nvt 1 1\nvt 1 0\n"
TEXTURED = {
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
    "textures": [{"source": 0}],
    "attributes": {"TEXCOORD_0": np.full((36, 2), 0.25, "<f4")},
}


@pytest.fixture
def load_obj(tmp_path):
    def load(text, left_out=None):
        (tmp_path / "level.obj").write_bytes(text.encode())
        return load_mesh_file(tmp_path / "level.obj", left_out)

    return load


def area(triangles):
    return np.linalg.norm(np.cross(*(triangles[:, 1:] - triangles[:, :1]).swapaxes(0, 1)), axis=1).sum() / 2


def points_outward(triangles):
    from_centre = triangles.mean(axis=1) - triangles.mean(axis=(0, 1))
    return ((normals(triangles) * from_centre).sum(axis=1) > 0).all()


def test_z_is_mirrored_and_faces_still_point_outward(load_obj):
    [mesh] = load_obj(obj_text(CUBE + np.array([1, 2, 3])))
    assert mesh.triangles.mean(axis=(0, 1)) == pytest.approx([1, 2, -3])
    assert points_outward(mesh.triangles)


@pytest.mark.parametrize(
    ("triangles", "solids"),
    [
        (CUBE, {0}),
        ([*CUBE, *CUBE + 3], {0, 1}),
        (CUBE[1:], {-1}),
        (CUBE[:, ::-1], {-1}),
        ([*CUBE[:6], *CUBE[6:, ::-1]], {-1}),
        ([*CUBE[:2], *CUBE[:2, ::-1]], {-1}),
        ([*CUBE * 10, *CUBE[:, ::-1] * 9], {-1}),
    ],
    ids=["crate", "two crates", "holed", "inside out", "half reversed", "two-sided sheet", "sealed room"],
)
def test_only_watertight_outward_pieces_are_solid(load_obj, triangles, solids):
    [mesh] = load_obj(obj_text(triangles))
    assert set(mesh.solids) == solids


def test_a_concave_face_does_not_cover_its_notch(load_obj):
    corners = [(2, 1), (1, 1), (1, 2), (0, 2), (0, 0), (2, 0)]
    [mesh] = load_obj("".join(f"v {x} 0 {z}\n" for x, z in corners) + "f 1 2 3 4 5 6")
    assert area(mesh.triangles) == pytest.approx(3)


@pytest.mark.parametrize("seed", range(20))
def test_the_triangles_of_a_jagged_outline_add_up_to_its_area(seed):
    rng = np.random.default_rng(seed)
    flat = rng.uniform(0.2, 1, 30) * np.exp(np.linspace(0, 2j * np.pi, 30, endpoint=False) * (-1) ** seed)
    outline = np.roll(np.column_stack([flat.real, flat.imag, np.zeros(30)]), seed, axis=1)
    expected = abs((flat.conjugate() * np.roll(flat, -1)).imag.sum()) / 2
    assert area(outline[triangulate(outline)]) == pytest.approx(expected)


def test_negative_indices_count_back_from_their_own_line(load_obj):
    [mesh] = load_obj("".join(f"v 0 {y} 0\nv 0 {y} 1\nv 1 {y} 0\nf -3 -2 -1\n" for y in (0, 5)))
    assert mesh.triangles[:, 0, 1].tolist() == [0, 5]


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace("\n", " # ящик\n  "),
        lambda text: text.replace("f 1 ", "f 1 \\\n"),
        str.upper,
    ],
)
def test_an_obj_reads_the_same_however_it_was_saved(load_obj, resave):
    assert np.array_equal(
        load_obj(resave(obj_text(CUBE)))[0].triangles, load_obj(obj_text(CUBE))[0].triangles
    )


def test_other_peoples_triangles_read_as_trimesh_reads_them(shared_data):
    for path in shared_data / "recast" / "dungeon.obj", shared_data / "recast" / "undulating.obj":
        [ours], theirs = load_mesh_file(path), trimesh.load_mesh(path, process=False)
        assert area(ours.triangles) == pytest.approx(theirs.area, rel=1e-3)
        assert (ours.triangles * (1, 1, -1)).min(axis=(0, 1)) == pytest.approx(theirs.bounds[0])


def test_obj_materials_give_colours_and_textures(load_obj, tmp_path):
    Image.new("RGB", (4, 2), "blue").save(tmp_path / "old tiles.png")
    (tmp_path / "my level.mtl").write_text(
        "newmtl Red\nKd 1 0 0\nnewmtl Tiles\nKd .5 .5 .5\nmap_Kd -s 1 1 1 C:\\Art\\Old Tiles.PNG\n"
    )
    faces = "usemtl Red\nf 1 2 3\nusemtl Tiles\nf 1/1/1 3/3/1 4/4/1\n"
    red, tiled = load_obj("mtllib my level.mtl\n" + FLOOR + faces, left_out := [])
    assert left_out == []
    assert (red.colors == (1, 0, 0)).all() and red.texture is None
    assert tiled.texture.shape == (2, 4, 4) and (tiled.texture == (0, 0, 255, 255)).all()
    assert np.array_equal(tiled.uvs, tiled.triangles[..., [0, 2]] * (1, -1))


@pytest.mark.parametrize(
    ("material", "name", "encoding"),
    [
        ("newmtl Трава\nKd 0 1 0\nnewmtl Стена\nKd 1 0 0", "Трава", "cp1251"),
        ("newmtl m # lawn\nKd 0 1 0 # green", "m", "utf-8"),
        ("newmtl Wood\nKd 0 1 0\nnewmtl wood\nKd 1 0 0", "Wood", "utf-8"),
        ("NEWMTL LAWN\r\n\tKD 0 1 0", "Lawn # near the house", "utf-8-sig"),
        ("newmtl Material #1\nKd 0 1 0\nnewmtl Material #2\nKd 1 0 0", "Material #1", "utf-8"),
    ],
)
def test_a_face_gets_its_own_material_however_that_is_written(tmp_path, material, name, encoding):
    (tmp_path / "a.mtl").write_bytes(material.encode(encoding))
    (tmp_path / "a.obj").write_bytes(f"mtllib a.mtl\n{FLOOR}usemtl {name}\nf 1 2 3".encode(encoding))
    [mesh] = load_mesh_file(tmp_path / "a.obj", left_out := [])
    assert (mesh.colors == (0, 1, 0)).all() and not left_out


def test_a_colour_that_cannot_be_read_is_listed(load_obj, tmp_path):
    (tmp_path / "a.mtl").write_text("newmtl m\nKd 0,5 1 0")
    load_obj(f"mtllib a.mtl\n{FLOOR}usemtl m\nf 1 2 3", left_out := [])
    assert left_out == ['a.mtl: line 2: cannot read "Kd 0,5 1 0"']


def test_an_emptied_material_file_is_listed(load_obj, tmp_path):
    (tmp_path / "a.mtl").touch()
    load_obj(f"mtllib a.mtl\n{FLOOR}usemtl m\nf 1 2 3", left_out := [])
    assert left_out == ["materials: a.mtl defines none"]


def test_a_texture_map_is_scaled_moved_and_clamped(load_obj, tmp_path):
    Image.new("RGB", (2, 2)).save(tmp_path / "t #1.png")
    (tmp_path / "a.mtl").write_text("newmtl m\nmap_Kd -bm 1 -s 10 4 1 -o 5e-1 -clamp on t #1.png # tiles")
    [mesh] = load_obj(f"mtllib a.mtl\n{FLOOR}usemtl m\nf 1/1 2/2 3/3")
    assert np.array_equal(mesh.uvs, mesh.triangles[..., [0, 2]] * (10, -4) + (0.5, 0))
    assert mesh.sampler == ("clamp", "clamp", True)


def test_obj_vertex_colours_stay_on_their_corners(load_obj):
    [mesh] = load_obj("v 1 0 0 1 0 0\nv 0 1 0 0 1 0\nv 0 0 -1 0 0 1\nf 1 2 3")
    assert np.array_equal(mesh.colors, mesh.triangles)


def test_a_missing_material_file_is_listed_and_the_mesh_still_loads(load_obj):
    [mesh] = load_obj("mtllib gone.mtl\n" + obj_text(CUBE), left_out := [])
    assert len(mesh.triangles) == 12
    assert left_out == ["materials: gone.mtl is missing"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (FLOOR + "f 1 2 9", "line 9: there is no vertex 9"),
        (FLOOR + "f 0 1 2", "line 9: there is no vertex 0"),
        (FLOOR + "f 1 2", "line 9: a face needs 3"),
        ("v 0,5 1 2", "line 1: numbers are missing or misspelled"),
        ("v nan 0 0\n" + FLOOR + "f 1 2 3", "not a number"),
        (FLOOR, "has no triangles"),
        ("", "has no triangles"),
        ("v\0 \0", "UTF-8"),
        ("\nf 1 2 3" * 2_000_001, "2,000,001 triangles; the limit is 2,000,000"),
    ],
    ids=lambda value: value[-20:].replace("\0", ""),
)
def test_a_damaged_obj_is_named_by_its_cause(load_obj, text, cause):
    with pytest.raises(BadInput, match=f"level.obj: .*{cause}"):
        load_obj(text)


@pytest.mark.parametrize("name", ["nested.gltf", "nested.glb"])
def test_nested_and_mirrored_nodes_land_where_gltf_says(tmp_path, name):
    quarter_turn = [0, 0.5**0.5, 0, 0.5**0.5]
    nodes = [
        {"translation": [10, 0, 0], "rotation": quarter_turn, "children": [1], "camera": 0},
        {"scale": [-2, 1, 1], "children": [2]},
        {"matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 3, 1, 0, 1], "mesh": 0},
        {"mesh": 0, "name": "in no scene"},
    ]
    [mesh] = load_mesh_file(write_gltf(tmp_path / name, nodes=nodes, scenes=[{"nodes": [0]}]))
    assert mesh.triangles.min(axis=(0, 1)) == pytest.approx([9.5, 0.5, -7])
    assert mesh.triangles.max(axis=(0, 1)) == pytest.approx([10.5, 1.5, -5])
    assert points_outward(mesh.triangles) and set(mesh.solids) == {0}


def test_touching_instances_are_separate_solids(tmp_path):
    nodes = [{"mesh": 0, "translation": [x, 0, 0]} for x in range(3)]
    assert set(load_mesh_file(write_gltf(tmp_path / "row.glb", nodes=nodes))[0].solids) == {0, 1, 2}


def test_gltf_colours_are_multiplied_and_made_srgb(tmp_path):
    materials = [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.214, 1, 1]}}]
    yellow = np.tile(np.array([65535, 65535, 0, 65535], np.uint16), (36, 1))
    [mesh] = load_mesh_file(
        write_gltf(tmp_path / "a.glb", attributes={"COLOR_0": yellow}, materials=materials)
    )
    assert mesh.colors[0, 0] == pytest.approx([1, 0.5, 0], abs=0.01)


def test_a_gltf_texture_is_found_beside_it_with_v_running_up(tmp_path):
    Image.new("RGB", (2, 2), "red").save(tmp_path / "мох 1.png")
    images = [{"uri": "%D0%BC%D0%BE%D1%85%201.png"}]
    [mesh] = load_mesh_file(write_gltf(tmp_path / "a.gltf", images=images, **TEXTURED))
    assert (mesh.texture == (255, 0, 0, 255)).all() and (mesh.uvs == (0.25, 0.75)).all()


@pytest.mark.parametrize(
    ("uri", "cause"),
    [
        ("https://example.invalid/a.png", "is a network address"),
        ("a.png", "is missing"),
        ("a.gltf", "is damaged"),
    ],
)
def test_a_texture_that_cannot_be_had_is_listed(tmp_path, uri, cause):
    [mesh] = load_mesh_file(
        write_gltf(tmp_path / "a.gltf", images=[{"uri": uri}], **TEXTURED), left_out := []
    )
    assert mesh.texture is None and cause in left_out[0]


@pytest.mark.parametrize(
    ("header", "cause"),
    [
        ({"extensionsRequired": ["EXT_meshopt_compression"]}, "meshopt compression.*export it again"),
        ({"extensionsRequired": ["ACME_nurbs"]}, "uses the extension ACME_nurbs"),
        ({"asset": {"version": "1.0"}}, "is glTF 1.0"),
        ({"buffers": [{"uri": "gone.bin"}]}, "gone.bin is missing"),
        ({"buffers": [{"uri": "https://example.invalid/a.bin"}]}, "is a network address"),
        ({"buffers": [{"uri": "data:;base64,AAAA"}]}, "is cut short"),
        ({"nodes": [{"mesh": 0, "children": [0]}], "scenes": [{"nodes": [0]}]}, "its own ancestor"),
        ({"nodes": [{"mesh": 7}]}, "is damaged"),
        ({"nodes": []}, "has no triangles"),
        ({"nodes": [{"mesh": 0}] * 3000, "accessors": [{"count": 3000}]}, "3,000,000 triangles; the limit"),
    ],
)
def test_an_unsupported_gltf_is_named_by_its_cause(tmp_path, header, cause):
    with pytest.raises(BadInput, match=f"a.gltf: .*{cause}"):
        load_mesh_file(write_gltf(tmp_path / "a.gltf", **header))


def test_a_glb_cut_short_anywhere_is_refused(tmp_path):
    whole = (path := write_gltf(tmp_path / "a.glb")).read_bytes()
    for length in range(4, len(whole), 37):
        path.write_bytes(whole[:length])
        with pytest.raises(BadInput, match="is cut short"):
            load_mesh_file(path)
