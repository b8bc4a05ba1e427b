"""What a level's doors add to its walk map: gates, fine columns round them, and a mark on the spots near."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from brodilka.content.level.doors import Leaf, leaf_of
from brodilka.content.level.objects import Door
from brodilka.core.arrays import Floats
from brodilka.core.tables import columns, layout
from brodilka.nav.gates import GATES_EACH, MOVING
from brodilka.nav.spots import CELL, OPEN_CLEARANCE, SKEW_X, SKEW_Z, STRIDE_OVER, UNITS, Gate
from brodilka.physics.rays import Rays


def outline_of(leaf: Leaf) -> tuple[float, ...]:
    """The numbers of a `Gate`: the upright box round the leaf."""
    arms = (leaf.axes * leaf.halves).T.tolist()
    east, _, north = max(arms, key=lambda arm: arm[0] ** 2 + arm[2] ** 2)
    reach = (east**2 + north**2) ** 0.5
    east, north, (x, y, z) = east / reach, north / reach, leaf.centre.tolist()
    half_length = sum(abs(arm[0] * east + arm[2] * north) for arm in arms)
    half_width = sum(abs(arm[2] * east - arm[0] * north) for arm in arms)
    half_height = sum(abs(arm[1]) for arm in arms)
    return x, z, east, north, half_length, half_width, y - half_height, y + half_height


def distances_from(outline: Floats, x: Floats, z: Floats) -> Floats:
    """From the rim of an outline, measured square to its sides; negative within."""
    middle_x, middle_z, east, north, half_length, half_width = outline[:6]
    along = np.abs((x - middle_x) * east + (z - middle_z) * north) - half_length
    return np.maximum(along, np.abs((z - middle_z) * east - (x - middle_x) * north) - half_width)


class Doorways:
    def __init__(self, doors: Sequence[Door], fixed: Rays) -> None:
        """`fixed` is the level without its doors."""
        self._doors, self._fixed = doors, fixed
        leaves = [leaf_of(door, openness) for door in doors for openness in (0.0, 1.0, 0.0)]
        rows = [
            (*outline_of(it), it.is_deck and at % GATES_EACH != MOVING, 0) for at, it in enumerate(leaves)
        ]
        gates: Any = np.array(rows, layout(Gate))
        self.gates = gates
        self.decks = [leaf for leaf, is_deck in zip(leaves, self.gates["is_deck"], strict=True) if is_deck]
        self._outlines = columns(gates, "x", 8).reshape(-1, GATES_EACH, 8)[:, :MOVING]
        sweeps = np.array([[leaf_of(it, step / 4).triangles for step in range(5)] for it in doors])
        corners = sweeps.reshape(len(doors), 5 * 36, 3)[..., ::2]
        self.low, self.high = corners.min(axis=1), corners.max(axis=1)  # x and z of each door's whole travel

    def outlines_between(self, low: Floats, high: Floats) -> Floats:
        """Of the doors that come between two corners: each leaf shut and open, and a gate across its arc."""
        doors = self.between(low, high)
        gates = [self._doors[at] for at in doors if self._doors[at].kind == "gate"]
        arcs = [outline_of(leaf_of(gate, step / 4)) for gate in gates for step in (1, 2, 3)]
        return np.concatenate([self._outlines[doors].reshape(-1, 8), np.reshape(arcs, (-1, 8))])

    def mark(self, spots: Any, margin: float) -> Any:
        """A tile's spots, each with the gates that it must ask."""
        if not (len(self.gates) and len(spots)):
            return spots
        x = (spots["x"] + spots["size"] / 2) / UNITS + SKEW_X
        z = (spots["z"] + spots["size"] / 2) / UNITS + SKEW_Z
        spots, margin = spots.copy(), margin + spots["size"].max() / UNITS
        low, high = np.array([x.min(), z.min()]) - margin, np.array([x.max(), z.max()]) + margin
        for door in self.between(low, high):
            (west, south), (east, north) = self.low[door], self.high[door]
            away = np.maximum(np.maximum(west - x, x - east), np.maximum(south - z, z - north))
            near = np.flatnonzero(away <= margin)
            spots["is_open"][away <= OPEN_CLEARANCE / 1000 + CELL] = False
            spots["first_gate"][near[spots["end_gate"][near] == 0]] = door * GATES_EACH
            spots["end_gate"][near] = (door + 1) * GATES_EACH
            for outline in self._outlines[door][self.gates["is_deck"][door * GATES_EACH :][:MOVING]]:
                on = near[distances_from(outline, x[near], z[near]) < 0.2]
                # Where it lies on the bank, there is ground to walk on without it.
                points = np.column_stack([x[on], spots["y"][on] / 1000 + 0.05, z[on]])
                spots["is_deck"][on] = np.isnan(self._fixed.floor(points, STRIDE_OVER / 1000))
        return spots

    def between(self, low: Floats, high: Floats) -> list[int]:
        """The doors whose travel comes between two corners."""
        return np.flatnonzero(((self.low <= high) & (self.high >= low)).all(axis=1)).tolist()
