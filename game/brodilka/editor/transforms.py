"""Moves, turns and resizes any object, through whichever fields it has."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from brodilka.content.meshes.mesh import DECIMALS, rotation_angles, rotation_matrix, rounded
from brodilka.core.arrays import Floats
from brodilka.editor.form_fields import clamped

_axes = lru_cache(maxsize=4096)(rotation_matrix)  # a move asks again for every thing that it moves


def snapped(values: Any, step: float) -> Any:
    """A step of 0 does not snap."""
    return np.round(np.asarray(values) / step) * step if step else values


def orientation(thing: Any) -> Floats:
    """Its own axes, as columns."""
    return _axes(getattr(thing, "rotation", None) or (0, getattr(thing, "heading", 0) or 0, 0))


def _mapped(thing: Any, where: Callable[[Any], Floats]) -> Any:
    """Its position, and its points if it has any."""
    points = {"points": tuple(rounded(where(it)) for it in thing.points)} if hasattr(thing, "points") else {}
    return replace(thing, position=rounded(where(thing.position)), **points)


def moved(thing: Any, offset: ArrayLike) -> Any:
    return _mapped(thing, lambda point: np.add(point, offset))


def turned(thing: Any, axis: int, degrees: float, pivot: Floats) -> Any:
    """Turn about a world axis through the pivot. What has only a heading stays upright."""
    if not degrees % 360:
        return thing
    turn = rotation_matrix(tuple(np.eye(3)[axis] * degrees))
    thing = _mapped(thing, lambda point: pivot + turn @ (point - pivot))
    if hasattr(thing, "rotation"):
        return replace(thing, rotation=rounded(rotation_angles(turn @ orientation(thing))))
    if hasattr(thing, "heading") and axis == 1:
        return replace(thing, heading=round(((thing.heading or 0) + degrees) % 360, DECIMALS))
    return thing


def scaled(thing: Any, factors: ArrayLike, pivot: Floats) -> Any:
    """Stretch along its own axes, away from the pivot. What has one size takes the factor that changed."""
    stretch, axes = np.broadcast_to(np.asarray(factors, float), 3), orientation(thing)
    if (stretch == 1).all():
        return thing
    thing = _mapped(thing, lambda point: pivot + axes @ (stretch * (axes.T @ (point - pivot))))
    strongest = float(stretch[np.abs(np.log(stretch)).argmax()])
    for name in ("size", "scale", "radius"):
        if isinstance(value := getattr(thing, name, None), tuple):
            value = rounded(value * (stretch if len(value) == 3 else stretch[[0, 2]]))
            return replace(thing, **{name: tuple(max(side, 10**-DECIMALS) for side in value)})
        if value is not None:
            value = clamped(type(thing), name, round(value * strongest, DECIMALS))
            return replace(thing, **{name: value})
    return thing
