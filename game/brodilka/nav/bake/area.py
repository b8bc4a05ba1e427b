"""What one tile is baked from, and the columns that it is cut into."""

from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.nav.spots import CELL_SHIFT, FINE_SHIFTS, TILE, UNITS

Arrays = TypeVar("Arrays", bound=tuple[Any, ...])  # a named tuple of arrays of one length

MARGINS = (2.0, 1.0, 5.0)  # metres round a tile, for each layer: its widest body's radius, and some more


@dataclass(frozen=True)
class Area:
    """A tile with its margin. Nothing else bears on the tile. X and Z count from the margin's corner."""

    layer: int
    corner: Floats  # in the level
    triangles: Floats
    normals: Floats
    is_solid: Mask
    waters: Floats  # (n, 2, 3) the corners of boxes that are too deep to stand in
    fires: Floats  # (n, 4) middles and radii
    doors: Floats  # (n, 6) the outlines of leaves on the ground, as a `Gate` begins

    @property
    def margin(self) -> float:
        return MARGINS[self.layer]

    @property
    def side(self) -> float:
        return TILE + 2 * self.margin


class Columns:
    """Square cells in rows, of which some are cut into fine columns. Places are in units of the lattice."""

    def __init__(self, shift: int, first: int, is_cut: Mask, layer: int) -> None:
        self.shift, self.first, self.cells, self.side = shift, first, len(is_cut), len(is_cut) << shift
        self.fine_shift = FINE_SHIFTS[layer]
        self.cuts = 1 << CELL_SHIFT - self.fine_shift
        self.is_cut = is_cut.ravel()
        counts = np.where(self.is_cut, self.cuts**2, 1)
        self.starts: Ints = np.cumsum(counts) - counts
        self.cell, part = spread(counts)
        self.size: Ints = np.where(self.is_cut, 1 << self.fine_shift, 1 << shift)[self.cell]
        self.x: Ints = first + (self.cell % self.cells << shift) + (part % self.cuts << self.fine_shift)
        self.z: Ints = first + (self.cell // self.cells << shift) + (part // self.cuts << self.fine_shift)

    @classmethod
    def uncut(cls, area: Area) -> "Columns":
        cells = round(area.side * UNITS) >> CELL_SHIFT
        return cls(CELL_SHIFT, 0, np.zeros((cells, cells), bool), area.layer)

    @classmethod
    def without_margin(cls, area: Area, shift: int) -> "Columns":
        cells = round(TILE * UNITS) >> shift
        return cls(shift, round(area.margin * UNITS), np.zeros((cells, cells), bool), area.layer)

    def __len__(self) -> int:
        return len(self.cell)

    def centres(self, columns: Ints) -> tuple[Floats, Floats]:
        """In metres."""
        half = self.size[columns] / 2
        return (self.x[columns] + half) / UNITS, (self.z[columns] + half) / UNITS

    def holds(self, x: Ints, z: Ints) -> Mask:
        return (np.minimum(x, z) >= self.first) & (np.maximum(x, z) < self.first + self.side)

    def at(self, x: Ints, z: Ints) -> Ints:
        cell = (z - self.first >> self.shift) * self.cells + (x - self.first >> self.shift)
        within = (1 << CELL_SHIFT) - 1
        part = ((z & within) >> self.fine_shift) * self.cuts + ((x & within) >> self.fine_shift)
        return self.starts[cell] + part * self.is_cut[cell]


def joined(one: Arrays, other: Arrays) -> Arrays:
    return type(one)(*map(np.concatenate, zip(one, other, strict=True)))


def picked(arrays: Arrays, index: Ints) -> Arrays:
    return type(arrays)(*(values[index] for values in arrays))


def spread(counts: Ints) -> tuple[Ints, Ints]:
    """Each index as many times as its count, and beside it 0, 1, 2 and so on."""
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) - (np.cumsum(counts) - counts).take(owners)
