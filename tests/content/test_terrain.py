import numpy as np

from brodilka.content.level.objects import Terrain
from brodilka.content.level.terrain import terrain_mesh
from brodilka.content.meshes.mesh import normals


def mesh_of(**fields):
    return terrain_mesh(Terrain(position=(0, 0, 0), size=(40, 40), **fields))


def test_hills_face_up_and_cover_their_whole_area():
    triangles = mesh_of(hills=4, seed=3).triangles
    upward = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])[:, 1] / 2
    assert upward.min() > 0
    assert np.isclose(upward.sum(), 40 * 40)


def test_a_hole_removes_the_triangles_within_it_and_no_others():
    whole, holed = (mesh_of(holes=holes).triangles.mean(axis=1) for holes in ((), ((5, -3, 6),)))
    assert np.array_equal(holed, whole[np.hypot(whole[:, 0] - 5, whole[:, 2] + 3) > 6])
    assert len(holed) < len(whole)


def test_paint_colours_its_disc_only():
    plain, painted = mesh_of(), mesh_of(paint=((5, -3, 9, "#ff0000"),))
    distance = np.hypot(plain.triangles[..., 0] - 5, plain.triangles[..., 2] + 3)
    assert np.allclose(painted.colors[distance.max(axis=1) < 6], (1, 0, 0))
    assert np.allclose(painted.colors[distance.min(axis=1) > 9], plain.colors[0, 0])


def test_a_cliff_is_bare_rock_and_the_flat_is_green():
    mesh = mesh_of(heights=((0, 0, 30, 30),) * 2)
    is_green = mesh.colors[:, 0, 1] > mesh.colors[:, 0, 0]
    assert np.array_equal(is_green, normals(mesh.triangles)[:, 1] > 0.9)
    assert is_green.sum() == 4


def test_a_cliff_along_either_diagonal_has_a_straight_foot():
    for heights in (((9, 0), (0, 0)), ((0, 9), (0, 0))):
        assert np.isclose(normals(mesh_of(heights=heights).triangles)[:, 1].max(), 1)
