"""Panda3D's collision rays against the level's triangles, many at a time."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike
from panda3d.bullet import (
    BulletClosestHitRayResult,
    BulletRigidBodyNode,
    BulletShape,
    BulletTriangleMesh,
    BulletTriangleMeshShape,
    BulletWorld,
)
from panda3d.core import PTA_int, PTA_LVecBase3f, TransformState

from brodilka.content.meshes.mesh import Mesh, normals
from brodilka.core.arrays import Floats, Ints, Mask, Vector

WALKABLE = float(np.cos(np.radians(46)))  # the least upward part of a walkable surface's normal
NUDGE = np.array([0.0013, 0.0, 0.0007])  # metres; a ray aimed exactly at a vertex can slip through
BATCH = 20_000  # rays whose Python objects exist at once


class Rays:
    """Triangles block from both sides, so a reversed face is still a wall."""

    def __init__(self, meshes: Iterable[Mesh], origin: Floats | None = None) -> None:
        triangles, solids, solid_count = [np.empty((0, 3, 3))], [np.empty(0, int)], 0
        for mesh in meshes:
            triangles.append(mesh.triangles)
            solids.append(np.where(mesh.solids < 0, -1, mesh.solids + solid_count))
            solid_count += mesh.solids.max(initial=-1) + 1
        self.triangles = np.concatenate(triangles)
        self.solids: Ints = np.concatenate(solids)
        self.normals = normals(self.triangles)
        corners = self.triangles.reshape(-1, 3) if len(self.triangles) else np.zeros((1, 3))
        self.low, self.high = corners.min(axis=0), corners.max(axis=0)
        # Bullet works in 32-bit floats, which are finest near zero.
        self.origin = np.round((self.low + self.high) / 2) if origin is None else origin
        self._origin_xyz: list[float] = self.origin.tolist()
        self._shapes = [_shape_of(self.triangles - self.origin)] if len(self.triangles) else []
        self._world = self._fixed = self._new_world()
        self._movers: dict[int, BulletRigidBodyNode] = {}

    def fork(self) -> "Rays":
        """The same triangles, with room for moving solids of its own. `hits` and `inside` ignore those."""
        twin = copy(self)
        twin._world, twin._movers = self._new_world(), {}
        return twin

    def move(self, mover: int, triangles: Floats) -> None:
        """Put one of a fork's moving solids in a new place."""
        if mover in self._movers:
            self._world.remove(self._movers[mover])
        self._movers[mover] = _attach(self._world, _shape_of(triangles - self.origin))

    def cast(self, starts: Floats, ends: Floats) -> Floats:
        """How far along each ray its first hit is; 1 where it is clear."""
        fraction = BulletClosestHitRayResult.get_hit_fraction
        return np.fromiter(map(fraction, self._results(self._world, starts, ends)), float, len(starts))

    def are_clear(self, lines: list[list[float]]) -> list[bool]:
        """For a tick's few lines, each a start and an end, without the cost of arrays."""
        (east, up, north), test = self._origin_xyz, self._world.ray_test_closest
        return [
            test((x - east, y - up, z - north), (to_x - east, to_y - up, to_z - north)).get_hit_fraction()
            == 1
            for x, y, z, to_x, to_y, to_z in lines
        ]

    def hits(self, starts: Floats, ends: Floats) -> tuple[Floats, Ints]:
        """As `cast`, with the triangle that each ray hit, or -1."""
        fractions, triangles = np.empty(len(starts)), np.empty(len(starts), int)
        for first in range(0, len(starts), BATCH):
            batch = slice(first, first + BATCH)
            results = list(self._results(self._fixed, starts[batch], ends[batch]))
            fractions[batch] = list(map(BulletClosestHitRayResult.get_hit_fraction, results))
            triangles[batch] = list(map(BulletClosestHitRayResult.get_triangle_index, results))
        return fractions, np.where(fractions < 1, triangles, -1)

    def floor(self, points: ArrayLike, depth: float | Floats) -> Floats:
        """The height of the first surface within `depth` below each point; NaN over a void."""
        starts = np.asarray(points, float).reshape(-1, 3)
        ends = starts.copy()
        ends[:, 1] -= depth
        fractions = self.cast(starts, ends)
        missed = fractions == 1
        fractions[missed] = self.cast(starts[missed] + NUDGE, ends[missed] + NUDGE)
        return np.where(fractions < 1, starts[:, 1] - fractions * depth, np.nan)

    def inside(self, points: ArrayLike) -> Mask:
        """Which points are within a closed solid: going up, the first face of that solid is a way out."""
        starts = np.asarray(points, float).reshape(-1, 3) + NUDGE - self.origin
        top = self.high[1] - self.origin[1] + 1

        def is_inside(x: float, y: float, z: float) -> bool:
            hits = self._fixed.ray_test_all((x, y, z), (x, max(top, y + 1), z)).hits
            # Where two pieces of one solid touch, the way out comes before the way back in.
            faces = [(hit.hit_pos.y, hit.triangle_index) for hit in hits]
            faces.sort(key=lambda face: face[0] - 1e-3 * np.sign(self.normals[face[1], 1]), reverse=True)
            first_faces = {self.solids[triangle]: triangle for _, triangle in faces}
            return any(solid >= 0 and self.normals[face, 1] > 0 for solid, face in first_faces.items())

        return np.fromiter(map(is_inside, *starts.T.tolist()), bool, len(starts))

    def hit(self, start: Vector, end: Vector) -> tuple[float, Vector]:
        """One ray, without the cost of arrays: its fraction, and the normal that faces it."""
        result = self._world.ray_test_closest(self._local(start), self._local(end))
        return _contact(result)

    def sweep(self, shape: BulletShape, start: Vector, end: Vector) -> tuple[float, Vector]:
        """As `hit`, for a convex shape."""
        ends = TransformState.make_pos(self._local(start)), TransformState.make_pos(self._local(end))
        contact = _contact(self._world.sweep_test_closest(shape, *ends))
        TransformState.garbage_collect()  # without a window, nothing else frees them
        return contact

    def _local(self, point: Vector) -> Vector:
        x, y, z = self._origin_xyz
        return point[0] - x, point[1] - y, point[2] - z

    def _new_world(self) -> BulletWorld:
        world = BulletWorld()
        for shape in self._shapes:
            _attach(world, shape)
        return world

    def _results(
        self, world: BulletWorld, starts: Floats, ends: Floats
    ) -> Iterator[BulletClosestHitRayResult]:
        def tuples(points: Floats) -> Iterator[Any]:
            return zip(*(points - self.origin).T.tolist(), strict=True)

        return map(world.ray_test_closest, tuples(starts), tuples(ends))


def _contact(result: Any) -> tuple[float, Vector]:
    if not result.has_hit():
        return 1.0, (0.0, 0.0, 0.0)
    normal = result.hit_normal
    return result.hit_fraction, (normal.x, normal.y, normal.z)


def _shape_of(triangles: Floats) -> BulletShape:
    corners = PTA_LVecBase3f.empty_array(len(triangles) * 3)
    order = PTA_int.empty_array(len(triangles) * 3)
    memoryview(cast(Any, corners)).cast("B")[:] = triangles.astype(np.float32).tobytes()
    memoryview(cast(Any, order)).cast("B")[:] = np.arange(len(order), dtype=np.int32).tobytes()
    mesh = BulletTriangleMesh()
    mesh.add_array(corners, order)
    shape = BulletTriangleMeshShape(mesh, dynamic=False)
    shape.set_margin(0)
    return shape


def _attach(world: BulletWorld, shape: BulletShape) -> BulletRigidBodyNode:
    body = BulletRigidBodyNode("solid")
    body.add_shape(shape)
    world.attach(body)
    return body
