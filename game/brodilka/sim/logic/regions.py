"""A level's zones, plates and levers, laid out so that a whole crowd is looked up in them at once."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from brodilka.ai.population.creatures import Creatures
from brodilka.ai.records.body import Body, TraitsRow
from brodilka.ai.visits import CELLS, Guest, Region, RegionGrid, find_visits
from brodilka.content.level.objects import Level, Lever, Plate, Zone
from brodilka.content.meshes.mesh import rotation_matrix
from brodilka.core.arrays import Floats, Ints
from brodilka.core.tables import columns, layout, table
from brodilka.nav.bake.area import spread

# In metres.
LEVER_REACH = 1.4
ON_A_PLATE = 0.3  # that feet may be above or below it

_NOBODY = table(Body, 0), table(TraitsRow, 0)


class Visits(NamedTuple):
    bodies: Ints  # in order: the rows of living creatures, and then guests
    places: Ints  # indices among the level's objects
    loads: Floats  # the mass of the creatures on each object that is a plate


class Regions:
    def __init__(self, level: Level) -> None:
        found = {at: it for at, it in enumerate(level.objects) if isinstance(it, Zone | Plate | Lever)}
        things, regions = list(found.values()), table(Region, len(found))
        centres = columns(regions, "x", 3)[:] = np.reshape([it.position for it in things], (-1, 3))
        halves = np.reshape(list(map(_halves, things)), (-1, 3, 1))
        turns = [rotation_matrix(it.rotation).T if isinstance(it, Zone) else np.eye(3) for it in things]
        axes = np.reshape(turns, (-1, 3, 3))
        regions["axes"], regions["index"] = (axes / halves).reshape(-1, 9), list(found)
        regions["is_round"] = [not isinstance(it, Zone) for it in things]
        regions["is_plate"] = [isinstance(it, Plate) for it in things]
        reach = np.abs(axes * halves).sum(axis=1)
        self._grid = RegionGrid(regions, *_listed((centres - reach)[:, ::2], (centres + reach)[:, ::2]))
        self._object_count, self._found = len(level.objects), np.zeros(64, np.int64)

    def __len__(self) -> int:
        return len(self._grid.regions)

    def visits(self, guests: ArrayLike, creatures: Creatures | None = None) -> Visits:
        """Each guest is the x, y and z of its feet, and its height."""
        bodies, traits = _NOBODY
        if creatures:
            bodies, traits = creatures.crowd.bodies, creatures.crowd.traits
        rows: Any = np.array(guests, float).ravel().view(layout(Guest))
        loads = np.zeros(self._object_count)
        while True:
            used = find_visits(self._grid, bodies, traits, rows, loads, self._found)
            if used <= len(self._found):
                return Visits(self._found[:used:2], self._found[1:used:2], loads)
            self._found, loads[:] = np.zeros(2 * used, np.int64), 0


def _listed(low: Floats, high: Floats) -> tuple[Floats, Ints, Ints]:
    """The rest of a `RegionGrid`, for boxes with these corners."""
    least, most = (low.min(axis=0), high.max(axis=0)) if len(low) else (np.zeros(2), np.ones(2))
    scale = (CELLS - 3) / (most - least)
    corner = least - 1.5 / scale
    first = ((low - corner) * scale).astype(int)
    sides = ((high - corner) * scale).astype(int) - first + 1
    region, part = spread(sides.prod(axis=1))
    cells = (first[region] + np.column_stack(np.divmod(part, sides[region, 1]))) @ (CELLS, 1)
    starts = np.append(0, np.cumsum(np.bincount(cells, minlength=CELLS**2)))
    return np.append(corner, scale), starts, region[np.argsort(cells, kind="stable")]


def _halves(thing: Zone | Plate | Lever) -> tuple[float, ...]:
    if isinstance(thing, Zone):
        return tuple(side / 2 for side in thing.size)
    return (thing.radius, ON_A_PLATE, thing.radius) if isinstance(thing, Plate) else (LEVER_REACH,) * 3
