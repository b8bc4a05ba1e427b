"""Moves, turns and resizes any object, through whichever fields it has."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from msgspec.structs import astuple, replace
from numpy.typing import ArrayLike

from brodilka.content.level.buildings import SIDES
from brodilka.content.level.objects import Room, Side, Wall
from brodilka.content.meshes.mesh import DECIMALS, rotation_angles, rotation_matrix, rounded
from brodilka.core.arrays import Floats
from brodilka.editor.form_fields import clamped

_axes = lru_cache(maxsize=4096)(rotation_matrix)  # an edit asks again for every thing that it changes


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


def is_only_moved(before: Any, after: Any) -> bool:
    return (
        type(before) is type(after)
        and replace(before, position=after.position) == after
        and not hasattr(after, "points")
    )


def turned(thing: Any, axis: int, degrees: float, pivot: Floats) -> Any:
    """Turn about a world axis through the pivot. What has only a heading stays upright."""
    if not degrees % 360:
        return thing
    turn = _axes(tuple(degrees * (at == axis) for at in range(3)))
    thing = _mapped(thing, lambda point: pivot + turn @ (point - pivot))
    if hasattr(thing, "rotation"):
        return replace(thing, rotation=rounded(rotation_angles(turn @ orientation(thing))))
    if hasattr(thing, "heading") and axis == 1:
        return replace(thing, heading=round(((thing.heading or 0) + degrees) % 360, DECIMALS))
    return thing


def _scaled_opening(opening: Any, stretch: Floats, shift: Floats) -> Any:
    """It grows with the whole, and stays where it is when one face moves, so that its door still fits."""
    if (stretch == stretch[0]).all():
        along, sill, *size = rounded(np.multiply(astuple(opening)[:4], stretch[0]))
        width, height = (max(metres, 10**-DECIMALS) for metres in size)
        return replace(opening, along=along, sill=sill, width=width, height=height)
    side: Side = getattr(opening, "side", "front")
    return replace(opening, along=round(float(opening.along - shift[SIDES[side][0]]), DECIMALS))


def scaled(thing: Any, factors: ArrayLike, pivot: Floats) -> Any:
    """Stretch along its own axes, away from the pivot. What has one size takes the factor that changed."""
    stretch, axes = np.broadcast_to(np.asarray(factors, float), 3), orientation(thing)
    if (stretch == 1).all():
        return thing
    before, thing = thing, _mapped(thing, lambda point: pivot + axes @ (stretch * (axes.T @ (point - pivot))))
    if isinstance(thing, Wall | Room):
        shift = np.subtract(thing.position, before.position) @ axes
        thing = replace(thing, openings=tuple(_scaled_opening(it, stretch, shift) for it in thing.openings))
    strongest = float(stretch[np.abs(np.log(stretch)).argmax()])
    for name in ("size", "scale", "radius"):
        if isinstance(value := getattr(thing, name, None), tuple):
            value = rounded(value * (stretch if len(value) == 3 else stretch[[0, 2]]))
            return replace(thing, **{name: tuple(max(side, 10**-DECIMALS) for side in value)})
        if value is not None:
            value = clamped(type(thing), name, round(value * strongest, DECIMALS))
            return replace(thing, **{name: value})
    return thing
