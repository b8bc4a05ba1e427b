"""Finds a model's shape under the pointer, and moves, turns and resizes it."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from brodilka.content.meshes.mesh import rotation_angles, rotation_matrix
from brodilka.content.models.format import Shape
from brodilka.content.models.forms import surface
from brodilka.core.arrays import Floats
from brodilka.editor.picking import first_hit

K = TypeVar("K")
Fields = dict[str, Any]  # those of a shape that an edit sets
SMALLEST = 0.005  # metres
FARTHEST = 1000.0  # metres along a ray
STRAIGHT_TUBE = ((0, 0, 0), (0, 0.1, 0), (0, 0.2, 0))


@lru_cache(maxsize=512)
def triangles_of(shape: Shape) -> Floats:
    """Without its mirror image."""
    points, _, faces = surface(shape, near=True)
    return points[faces]


def axes_of(shape: Shape) -> Floats:
    """As columns."""
    return rotation_matrix(shape.rotation)


def spine_of(shape: Shape) -> Floats:
    """A tube's points, where they are in the model."""
    return np.reshape(shape.path, (-1, 3)) @ axes_of(shape).T + shape.at


def middle_of(shape: Shape) -> Floats:
    return spine_of(shape).mean(axis=0) if shape.path else np.array(shape.at, float)


def shape_on_ray(shapes: Mapping[K, Shape], start: Floats, direction: Floats) -> K | None:
    def distance(key: K) -> float:
        halves = [triangles_of(shapes[key]), *[triangles_of(shapes[key]) * (-1, 1, 1)] * shapes[key].mirror]
        along = (triangles := np.concatenate(halves)).reshape(-1, 3) @ direction - start @ direction
        return first_hit(triangles, start, direction, along.min(), max(along.max(), 0))[0]

    distances = {key: distance(key) for key in shapes}
    return min((key for key in shapes if distances[key] < FARTHEST), key=distances.__getitem__, default=None)


def moved(shape: Shape, offset: Floats) -> Fields:
    """Its own joint goes with it."""
    joint = {"joint": _metres(shape.joint + offset)} if shape.joint else {}
    return {"at": _metres(shape.at + offset), **joint}


def point_moved(shape: Shape, number: int, offset: Floats) -> Fields:
    path = list(shape.path)
    path[number] = _metres(path[number] + offset @ axes_of(shape))
    return {"path": path}


def turned(shape: Shape, axis: int, degrees: float) -> Fields:
    turn, middle = rotation_matrix(tuple(np.eye(3)[axis] * degrees)), middle_of(shape)
    angles = np.round(rotation_angles(turn @ axes_of(shape)), 1) + 0.0
    return {"at": _metres(middle + turn @ (shape.at - middle)), "rotation": tuple(angles.tolist())}


def scaled(shape: Shape, factor: float) -> Fields:
    if not shape.path:
        return {"size": _metres(np.maximum(np.multiply(shape.size, factor), SMALLEST))}
    middle = np.mean(shape.path, axis=0)
    path = [_metres(middle + (point - middle) * factor) for point in shape.path]
    return {"path": path, "widths": _metres(np.multiply(shape.widths, factor))}


def stretched(shape: Shape, axis: int, direction: Floats, metres: float) -> Fields:
    """The opposite side stays where it is."""
    size = np.array(shape.size, float)
    size[axis] = max(size[axis] + metres, SMALLEST)
    return {"size": _metres(size), "at": _metres(shape.at + direction * (size[axis] - shape.size[axis]) / 2)}


def reformed(shape: Shape, form: str) -> Fields:
    """Only a tube has a path, and it must."""
    return {"form": form, "path": (shape.path or STRAIGHT_TUBE) if form == "tube" else None}


def _metres(values: ArrayLike) -> Any:
    return tuple((np.round(np.asarray(values, float), 3) + 0.0).tolist())
