"""What a program passes to a world, put through the checks that files get."""

from typing import Any

import numpy as np

from brodilka.content.level.objects import Point, Spawn
from brodilka.content.schema import checked
from brodilka.content.species.parts import SLOTS
from brodilka.core.arrays import Vector
from brodilka.core.errors import BadInput

MAX_DAMAGE = 1e100
_SPAWN_FIELDS = ("heading", "ambush", "route", "own_traits", *SLOTS)


def point_of(value: Any, name: str) -> Vector:
    """Any three numbers in a row, such as an array or Ursina's Vec3."""
    return checked(_listed(value), Point, name)  # type: ignore[arg-type]


def spawn_of(species: str, position: Any, count: int, radius: float, **traits: Any) -> Spawn:
    given = {name: traits.pop(name) for name in _SPAWN_FIELDS if name in traits}
    given |= {"species": species, "position": _listed(position), "count": count, "radius": radius}
    return checked(given | {"type": "spawn", "traits": traits}, Spawn, "spawn")


def rows_among(rows: Any, count: int) -> list[int]:
    """A row, rows, a slice or a mask, as a list."""
    if isinstance(rows, slice):
        return list(range(count)[rows])
    given = np.atleast_1d(np.asarray(_listed(rows)))
    if given.dtype == bool and given.shape == (count,):
        return np.flatnonzero(given).tolist()
    if given.dtype == bool:
        raise BadInput(f"rows: a mask needs one entry for each of the {count} creatures, not {given.size}")
    if given.ndim > 1 or given.dtype.kind not in "iuf" or (given != np.floor(given)).any():
        raise BadInput(f"rows: expected whole numbers or a mask, got {np.array2string(given, threshold=6)}")
    if (outside := (given < 0) | (given >= count)).any():
        raise BadInput(f"there is no creature {given[outside][0]:g}; this world has {count}")
    return given.astype(int).tolist()


def _listed(value: Any) -> Any:
    is_series = hasattr(value, "__iter__") or hasattr(value, "__len__")
    return list(value) if is_series and not isinstance(value, str | np.ndarray) else value
