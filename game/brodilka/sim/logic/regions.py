"""Finds who is in a zone, on a plate or at a lever, for a whole crowd at once."""

from typing import NamedTuple

import numpy as np

from brodilka.content.level.objects import Level, Lever, Plate, Zone
from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.core.arrays import Floats, Ints
from brodilka.nav.bake.area import spread

CELLS = 64  # along each side of the grid that lists the regions near a point

# In metres.
LEVER_REACH = 1.0
ON_A_PLATE = 0.3  # that feet may be above or below it


class Visits(NamedTuple):
    bodies: Ints
    places: Ints  # indices among the level's objects


class Regions:
    def __init__(self, level: Level) -> None:
        found = {at: it for at, it in enumerate(level.objects) if isinstance(it, Zone | Plate | Lever)}
        self.indices, things = np.array(list(found), int), list(found.values())
        self._centres = np.array([it.position for it in things], float).reshape(-1, 3)
        self._halves = np.array(list(map(_halves, things)), float).reshape(-1, 3)
        turns = [rotation_matrix(it.rotation) if isinstance(it, Zone) else np.eye(3) for it in things]
        self._axes = np.reshape(turns, (-1, 3, 3))
        self._is_round = np.array([not isinstance(it, Zone) for it in things], bool)
        self._takes_feet = np.array([isinstance(it, Plate) for it in things], bool)

        reach = np.einsum("nij,nj->ni", np.abs(self._axes), self._halves)
        low, high = (self._centres - reach)[:, ::2], (self._centres + reach)[:, ::2]
        first, last = (low.min(axis=0), high.max(axis=0)) if things else (np.zeros(2), np.ones(2))
        self._cell = (last - first) / (CELLS - 3)
        self._corner = first - 1.5 * self._cell  # the rim is empty, and stands for all that lies outside
        first, sides = self._cells_at(low), self._cells_at(high) - self._cells_at(low) + 1
        region, part = spread(sides.prod(axis=1))
        cells = (first[region] + np.column_stack(np.divmod(part, sides[region, 1]))) @ (CELLS, 1)
        self._listed, self._counts = region[np.argsort(cells)], np.bincount(cells, minlength=CELLS**2)
        self._starts = np.cumsum(self._counts) - self._counts

    def __len__(self) -> int:
        return len(self.indices)

    def visits(self, feet: Floats, heights: Floats) -> Visits:
        """A body is in a zone if any of the line from its feet to its head is."""
        cells = self._cells_at(feet[:, ::2])
        cells = cells[:, 0] * CELLS + cells[:, 1]
        body, part = spread(self._counts.take(cells))
        region = self._listed.take(self._starts.take(cells).take(body) + part)
        offsets = feet.take(body, axis=0) - self._centres.take(region, axis=0)
        tall = heights.take(body) * ~self._takes_feet.take(region)
        offsets[:, 1] += np.minimum(np.maximum(-offsets[:, 1], 0), tall)
        own = np.einsum("ni,nij->nj", offsets, self._axes.take(region, axis=0))
        x, y, z = np.square(own / self._halves.take(region, axis=0)).T
        is_in = np.maximum(np.where(self._is_round.take(region), x + z, np.maximum(x, z)), y) <= 1
        return Visits(body[is_in], self.indices.take(region[is_in]))

    def _cells_at(self, points_xz: Floats) -> Ints:
        return np.minimum(np.maximum((points_xz - self._corner) / self._cell, 0), CELLS - 1).astype(int)


def _halves(thing: Zone | Plate | Lever) -> tuple[float, ...]:
    if isinstance(thing, Zone):
        return tuple(side / 2 for side in thing.size)
    return (thing.radius, ON_A_PLATE, thing.radius) if isinstance(thing, Plate) else (LEVER_REACH,) * 3
