"""What is under the pointer. Each object keeps its own triangles, so an edit costs only what it changed."""

from collections.abc import Callable, Collection
from functools import cached_property, lru_cache, reduce
from itertools import count, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from brodilka.content.kit import Kit
from brodilka.content.level.geometry import MeshFiles, object_meshes, prop_model
from brodilka.content.level.objects import (
    Beacon,
    Fence,
    MeshFile,
    Prop,
    Room,
    Solid,
    Start,
    Terrain,
    Water,
    Zone,
)
from brodilka.content.level.terrain import terrain_heights
from brodilka.content.meshes.mesh import Mesh, normals
from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.editor.edits import START, Selection, Thing, is_hidden, is_locked
from brodilka.editor.transforms import is_only_moved, orientation
from brodilka.editor.viewpoint import UP
from brodilka.physics.rays import NUDGE, Rays

DOWN = -UP
BATCH = 128  # triangles that share a bounding box
MARGIN = 0.01  # metres by which a ray overshoots a box
CLIMB = 2.0  # metres; what is dragged along the ground climbs anything lower
CORNERS = np.array([[x, y, z] for x in (0, 1) for y in (0, 1) for z in (0, 1)], float)
MARKER_SIZES = {Start: (0.7, 1.75, 0.7), Beacon: (1.2, 3.0, 1.2)}  # metres, for what has no triangles
MARKER_SIZE = (0.7, 0.7, 0.7)


class Hit(NamedTuple):
    index: int  # type: ignore[assignment]
    point: Floats
    normal: Floats  # toward the ray's start


class Shape:
    """One thing's triangles, made when they are first needed, and the box round them that turns with it."""

    def __init__(self, thing: Thing, files: MeshFiles) -> None:
        self.thing, self._files = thing, files
        self.has_surface = isinstance(thing, Solid | Prop) or len(self.triangles) > 0
        self.is_ground = self.has_surface and not isinstance(thing, Prop | Fence)
        self.axes = orientation(thing)
        self.low, self.high = self._own_bounds()  # along its own axes, from its position
        self._corners = reach = (self.low + CORNERS * (self.high - self.low)) @ self.axes.T
        if isinstance(thing, Room):  # its roof lies outside its size
            reach = np.concatenate([reach, self.triangles.reshape(-1, 3) - thing.position])
        self._bounds = np.array([reach.min(axis=0), reach.max(axis=0)])

    def moved_to(self, thing: Thing) -> "Shape":
        """For the same thing somewhere else."""
        shape = Shape.__new__(Shape)
        vars(shape).update(vars(self), thing=thing)
        for name in ("triangles", "_batch_bounds"):
            vars(shape).pop(name, None)
        return shape

    @cached_property
    def triangles(self) -> Floats:
        meshes = () if isinstance(self.thing, Start) else object_meshes(self.thing, self._files)
        parts = [mesh.triangles for mesh in meshes]
        return parts[0] if len(parts) == 1 else np.concatenate([np.empty((0, 3, 3)), *parts])

    @property
    def corners(self) -> Floats:
        return self._corners + self.thing.position

    @property
    def bounds(self) -> Floats:
        return self._bounds + self.thing.position

    def _own_bounds(self) -> tuple[Floats, Floats]:
        thing = self.thing
        if isinstance(thing, Solid | Zone):
            half = np.multiply(thing.size, 0.5)
            return -half, half
        if isinstance(thing, Prop):
            low, high = _model_bounds(prop_model(thing, self._files)) * thing.scale
            return low, high
        if isinstance(thing, Terrain):
            heights, half = terrain_heights(thing), np.multiply(thing.size, 0.5)
            return np.insert(-half, 1, heights.min()), np.insert(half, 1, heights.max())
        if len(self.triangles):
            points, origin = self.axes.T @ self.triangles.reshape(-1, 3).T, thing.position @ self.axes
            return points.min(axis=1) - origin, points.max(axis=1) - origin
        marker = MARKER_SIZES.get(type(thing), MARKER_SIZE)
        size = (thing.size[0], 0, thing.size[1]) if isinstance(thing, Water) else marker
        return np.multiply(size, (-0.5, 0, -0.5)), np.multiply(size, (0.5, 1, 0.5))

    @property
    def foot(self) -> float:
        """The height at which it rests on the ground. A tree's roots reach below that."""
        if isinstance(self.thing, Zone):
            return float(self.bounds[0, 1])
        has_bulk = isinstance(self.thing, Solid | MeshFile) and len(self.triangles)
        return float(self.triangles[..., 1].min() if has_bulk else self.thing.position[1])

    @cached_property
    def _batch_bounds(self) -> Floats:
        points, firsts = self.triangles.reshape(-1, 3), np.arange(0, len(self.triangles), BATCH) * 3
        return np.stack([np.minimum.reduceat(points, firsts), np.maximum.reduceat(points, firsts)], axis=1)

    def cast(self, start: Floats, direction: Floats, fronts_only: bool) -> tuple[float, Floats]:
        """The distance to it along the ray, infinite for a miss, and its normal there."""
        if not len(self.triangles):
            own = (start - self.thing.position) @ self.axes, direction @ self.axes
            return float(_box_distances(np.array([[self.low, self.high]]), *own)[0]) or np.inf, UP
        batches = np.flatnonzero(np.isfinite(_box_distances(self._batch_bounds, start, direction)))
        rows = (batches[:, None] * BATCH + np.arange(BATCH)).ravel()
        triangles = self.triangles[rows[rows < len(self.triangles)]]
        corners = triangles.swapaxes(0, 1)
        enter, leave = box_spans(reduce(np.minimum, corners), reduce(np.maximum, corners), start, direction)
        near = enter <= leave
        if fronts_only and isinstance(self.thing, MeshFile):
            near &= normals(triangles) @ direction < 0
        if not near.any():
            return np.inf, UP
        return first_hit(triangles[near], start, direction, enter[near].min(), leave[near].max())


class Shapes:
    """The shapes of a level. The start comes last, so that START indexes it."""

    def __init__(self, kit: Kit, before: "Shapes | None" = None) -> None:
        things: tuple[Thing, ...] = (*kit.level.objects, kit.level.player)
        # Rays pass through the backs of imported faces, as through a dungeon's roof.
        self.see_inside: bool = before.see_inside if before else False
        self.cutaway: float | None = before.cutaway if before else None  # the pointer meets nothing above it
        self._files: MeshFiles = kit.meshes
        self._rows: dict[int, int] = dict(zip(map(id, things), count()))
        self.indices: Ints = np.append(np.arange(len(things) - 1), START)
        self._shapes: NDArray[np.object_] = np.empty(len(things), object)
        self.bounds: Floats = np.empty((len(things), 2, 3))  # low, then high
        self.bare: Mask = np.zeros(len(things), bool)  # visible, but with no surface to see
        rows = np.full(len(things), -1)
        if before:
            rows = np.fromiter(map(before._rows.get, map(id, things), repeat(-1)), int)
            self._shapes, self.bounds = before._shapes[rows], before.bounds[rows]
            self.bare = before.bare[rows]
            if before._files is not kit.meshes:
                rows[[isinstance(thing, MeshFile) for thing in things]] = -1
        earlier: Any = before._shapes if before and before._files is kit.meshes else ()
        for row in np.flatnonzero(rows < 0).tolist():
            thing = things[row]
            is_moved = row < len(earlier) and is_only_moved(earlier[row].thing, thing)
            shape = self._shapes[row] = earlier[row].moved_to(thing) if is_moved else Shape(thing, kit.meshes)
            self.bounds[row] = shape.bounds
            self.bare[row] = not (shape.has_surface or isinstance(thing, Water) or is_hidden(thing))

    def __getitem__(self, index: int) -> Shape:
        return self._shapes[index]

    def extent(self, indices: Selection) -> tuple[Floats, Floats]:
        bounds = self.bounds[list(indices)]
        return bounds[:, 0].min(axis=0), bounds[:, 1].max(axis=0)

    def near(self, point: Floats, reach: float) -> list[int]:
        """The things whose boxes come this near to the point along X and along Z, at any height."""
        (west, _, south), (east, _, north) = self.bounds.transpose(1, 2, 0)
        x, _, z = point
        is_near = (west <= x + reach) & (east >= x - reach) & (south <= z + reach) & (north >= z - reach)
        return self.indices[is_near].tolist()

    def can_pick(self, index: int) -> bool:
        return not is_hidden(self[index].thing) and not is_locked(self[index].thing)

    def pick(self, start: Floats, direction: Floats) -> Hit | None:
        """The first visible thing along the ray, locked or not. A zone hides only the ground."""
        hit = self._first(start, direction, lambda index: not isinstance(self[index].thing, Zone))
        if hit and not isinstance(self[hit.index].thing, Terrain):
            return hit
        return self._first(start, direction, lambda index: True)

    def surface(self, start: Floats, direction: Floats, without: Collection[int] = ()) -> Hit | None:
        """The first thing along the ray that others can stand on."""
        return self._first(start, direction, lambda index: self[index].is_ground and index not in without)

    def ground_under(self, index: int, without: Collection[int]) -> float | None:
        """The height of the ground below a thing or, where it is buried, above it."""
        low, high = self.bounds[index]
        x, _, z = (low + high) / 2 if self[index].is_ground else self[index].thing.position
        return self._ground_from(np.array([x, high[1], z]), without)

    def ground_near(self, position: tuple[float, float, float]) -> float | None:
        """The height of the ground that something put here would stand on."""
        return self._ground_from(np.add(position, (0, CLIMB, 0)), ())

    def _ground_from(self, start: Floats, without: Collection[int]) -> float | None:
        hit = self.surface(start, DOWN, without) or self.surface(start, UP, without)
        return float(hit.point[1]) if hit else None

    def under_water(self, point: Floats) -> bool:
        above = np.flatnonzero(np.isfinite(_box_distances(self.bounds, point, UP)))
        return any(isinstance(self[index].thing, Water) for index in above.tolist())

    def _first(self, start: Floats, direction: Floats, counts: Callable[[int], bool]) -> Hit | None:
        nearest, hit = np.inf, None
        if self.cutaway is not None and direction is not UP and direction is not DOWN:
            rise = self.cutaway - start[1]
            if rise < 0 and direction[1] > -1e-9:
                return None
            if rise < 0:
                start = start + direction * rise / direction[1]
            elif direction[1] > 0:
                nearest = rise / direction[1]
        entries = _box_distances(self.bounds, start, direction)
        crossed = np.flatnonzero(np.isfinite(entries))
        fronts_only = self.see_inside and direction is not UP  # what is buried meets its floor from behind
        for row in crossed[np.argsort(entries[crossed])]:
            index = int(self.indices[row])
            if entries[row] < nearest and counts(index) and not is_hidden(self[index].thing):
                distance, normal = self[index].cast(start, direction, fronts_only)
                if distance < nearest:
                    nearest, hit = distance, Hit(index, start + direction * distance, normal)
        return hit


@lru_cache(maxsize=1024)
def _model_bounds(model: tuple[Mesh, ...]) -> Floats:
    points = np.concatenate([mesh.triangles for mesh in model]).reshape(-1, 3)
    return np.array([points.min(axis=0), points.max(axis=0)])


def box_spans(low: Floats, high: Floats, start: Floats, direction: Floats) -> tuple[Floats, Floats]:
    """How far along the ray each box begins and ends. It begins after it ends if the ray misses it."""
    per_metre = 1 / np.where(np.abs(direction) < 1e-12, 1e-12, direction)
    one, other = ((low - (start + 1e-6)) * per_metre).T, ((high - (start - 1e-6)) * per_metre).T
    enter, leave = reduce(np.maximum, np.minimum(one, other)), reduce(np.minimum, np.maximum(one, other))
    return np.maximum(enter, 0), leave


def _box_distances(bounds: Floats, start: Floats, direction: Floats) -> Floats:
    """0 from inside a box, and infinite for a miss."""
    enter, leave = box_spans(bounds[:, 0], bounds[:, 1], start, direction)
    return np.where(enter <= leave, enter, np.inf)


def first_hit(
    triangles: Floats, start: Floats, direction: Floats, enter: float, leave: float
) -> tuple[float, Floats]:
    """Only the few triangles near the ray are given to the engine, so an edit has no tree to rebuild."""
    near, far = (start + direction * along for along in (max(enter - MARGIN, 0), leave + MARGIN))
    rays = Rays([Mesh(triangles, triangles, np.full(len(triangles), -1))])
    for nudge in (0, NUDGE):
        (fraction,), (triangle,) = rays.hits((near + nudge)[None], (far + nudge)[None])
        if fraction < 1 and abs(approach := (normal := rays.normals[triangle]) @ direction) > 1e-9:
            # By the triangle's own plane: the engine's 32 bits would show in a placed object's height.
            distance = (triangles[triangle, 0] - start) @ normal / approach
            return float(distance), normal * -np.sign(approach)
    return np.inf, UP
