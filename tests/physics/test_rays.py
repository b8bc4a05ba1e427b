import numpy as np
import pytest
from panda3d.core import (
    CollisionHandlerQueue,
    CollisionNode,
    CollisionPolygon,
    CollisionRay,
    CollisionTraverser,
    NodePath,
    Point3,
)

from brodilka.content.level.geometry import object_meshes
from brodilka.content.level.objects import Cylinder, Ramp, Stairs, Terrain
from brodilka.lab.testing import block
from brodilka.physics.rays import WALKABLE, Rays


def rays_of(*objects):
    return Rays(mesh for thing in objects for mesh in object_meshes(thing, {}))


@pytest.fixture(scope="module")
def jumble():
    dice = np.random.default_rng(1)
    boxes = [
        block(*(tuple(dice.uniform(*ends, 3)) for ends in ((-8, 8), (1, 4), (0, 360)))) for _ in range(20)
    ]
    rays = rays_of(
        *boxes,
        Ramp(position=(3, 1, 3), size=(2, 2, 5)),
        Stairs(position=(-3, 1, 3), size=(2, 2, 5)),
        Cylinder(position=(0, 1, -3), size=(2, 4, 2)),
        Terrain(position=(0, -4, 0), size=(20, 20), hills=2),
    )
    return rays, dice.uniform(-9, 9, (400, 3)), dice.uniform(-9, 9, (400, 3))


def brute_force(triangles, start, end):
    a, b, c = triangles.transpose(1, 0, 2)
    systems = np.stack([b - a, c - a, np.broadcast_to(start - end, a.shape)], axis=2)
    solvable = np.abs(np.linalg.det(systems)) > 1e-12
    u, v, along = np.linalg.solve(systems[solvable], (start - a[solvable])[..., None])[..., 0].T
    return along[(u >= 0) & (v >= 0) & (u + v <= 1) & (along >= 0)].min(initial=1)


def test_rays_agree_with_brute_force(jumble):
    rays, starts, ends = jumble
    expected = np.array([brute_force(rays.triangles, *ray) for ray in zip(starts, ends, strict=True)])
    assert 0.3 < (expected < 1).mean() < 0.9
    assert rays.cast(starts, ends) == pytest.approx(expected, abs=1e-4)


def test_rays_agree_with_a_collision_ray_traversal(jumble):
    rays, starts, ends = jumble
    root, level, probe = NodePath("root"), CollisionNode("level"), CollisionNode("probe")
    for triangle in rays.triangles[np.linalg.norm(rays.normals, axis=1) > 0]:
        level.add_solid(CollisionPolygon(*(Point3(*corner) for corner in triangle)))
    root.attach_new_node(level)
    probe.set_into_collide_mask(0)
    traverser, queue = CollisionTraverser(), CollisionHandlerQueue()
    traverser.add_collider(root.attach_new_node(probe), queue)
    expected = []
    for start, end in zip(starts, ends, strict=True):
        probe.clear_solids()
        probe.add_solid(CollisionRay(*start, *(end - start)))
        traverser.traverse(root)
        distances = [np.linalg.norm(entry.get_surface_point(root) - start) for entry in queue.entries]
        expected.append(min([1, *(distances / np.linalg.norm(end - start))]))
    assert rays.cast(starts, ends) == pytest.approx(expected, abs=1e-3)


def test_a_stretched_ramp_reads_its_true_slope():
    rays = rays_of(Ramp(position=(0, 0.5, 0), size=(1, 1, 4)))
    _, triangle = rays.hits(np.array([[0.1, 5, 0]]), np.array([[0.1, -5, 0]]))
    assert np.degrees(np.arccos(rays.normals[triangle[0], 1])) == pytest.approx(14, abs=0.1)
    assert rays.normals[triangle[0], 1] > WALKABLE


def test_points_in_overlapping_solids_are_inside():
    rays = rays_of(block((0, -0.5, 0), (20, 1, 20)), block((0, 1, 0), (4, 4, 4)), block((0, 2, 0), (1, 1, 1)))
    points = [(0, 0.2, 0), (0, 2, 0), (5, -0.5, 0), (5, 0.2, 0), (0, 3.2, 0), (0, -3, 0)]
    assert rays.inside(points).tolist() == [True, True, True, False, False, False]


def test_probes_find_terrain_at_its_vertices_and_a_void_in_its_hole():
    rays = rays_of(Terrain(position=(0, 0, 0), size=(40, 40), hills=2, holes=((30, 30, 1),)))
    vertices = rays.triangles.reshape(-1, 3)
    vertices = vertices[(np.abs(vertices[:, ::2]) < 19).all(axis=1)]
    assert rays.floor(vertices + np.array([0, 1, 0]), 2) == pytest.approx(vertices[:, 1], abs=0.01)
    holed = rays_of(Terrain(position=(0, 0, 0), size=(40, 40), hills=2, holes=((0, 0, 4),)))
    assert np.isnan(holed.floor([(0, 9, 0), (9, 9, 0)], 20)).tolist() == [True, False]
