"""Merges all that is solid in each column into spans with air between them. The top of a span is a spot."""

from typing import NamedTuple

import numpy as np

from brodilka.core.arrays import Floats, Ints
from brodilka.nav.bake.area import Area, Columns, joined, picked
from brodilka.nav.bake.crossings import slopes_of
from brodilka.nav.spots import GOOD, MIN_HEADROOM, SKY, STAIR, STEEP, WATER

STOREYS = 2.0**17  # metres; more than any level's height, so that one number sorts by column and height
NO_FLOOR, BRIDGED = -2, -1  # in place of a triangle


class Pieces(NamedTuple):
    """Posts, and crossings, which have no thickness."""

    column: Ints
    low: Floats
    high: Floats
    entered: Ints  # going up: 1 into a closed solid, -1 out of one
    floor: Ints  # the triangle, if it can be stood on


def plain_pieces(column: Ints, low: Floats, high: Floats, floor: Ints | int) -> Pieces:
    return Pieces(column, low, high, np.zeros(len(column), int), np.broadcast_to(floor, len(column)))


class Spans:
    """By column, and then from the lowest up. In metres."""

    def __init__(self, area: Area, columns: Columns, pieces: Pieces) -> None:
        order = np.argsort(pieces.column * STOREYS + pieces.low, kind="stable")
        column, low, high, entered, floor = picked(pieces, order)
        index = np.arange(len(column))
        keys = column * STOREYS + high
        reached = np.maximum.accumulate(keys)
        is_new_column = np.diff(column, prepend=-1) != 0
        depth = np.cumsum(entered) - entered
        depth -= depth[np.maximum.accumulate(index * is_new_column)]
        begins = is_new_column.copy()
        begins[1:] |= ((column * STOREYS + low)[1:] - reached[:-1] >= MIN_HEADROOM / 1000) & (depth[1:] <= 0)
        first = np.flatnonzero(begins)
        last = np.append(first[1:], len(column))[: len(first)] - 1

        self.column, self.base = column[first], low[first]
        self.top = high[np.maximum.accumulate(index * (keys == reached))[last]]
        self._keys = reached[last]
        self._highest = np.cumsum(np.bincount(self.column, minlength=len(columns))) - 1
        self.is_highest = np.diff(self.column, append=-1) != 0
        self.ceiling = np.where(self.is_highest, SKY / 1000, np.roll(self.base, -1))
        self.x, self.z = columns.centres(self.column)

        highest_floor = np.maximum.accumulate(np.where(floor != NO_FLOOR, index, -1))[last]
        has_floor = (highest_floor >= first) & (self.top - low[highest_floor] <= STAIR / 1000)
        self.y = np.where(has_floor, low[highest_floor], self.top)
        self.floor = np.where(has_floor, floor[highest_floor], NO_FLOOR)
        self.slope_x, self.slope_z = np.pad(slopes_of(area), ((0, 0), (0, 2)))[:, self.floor]
        self.kind = np.where(has_floor, GOOD, STEEP)
        for (west, bottom, south), (east, surface, north) in area.waters:
            is_within = (self.x >= west) & (self.x <= east) & (self.z >= south) & (self.z <= north)
            self.kind[has_floor & is_within & (self.y > bottom) & (self.y < surface)] = WATER

    def __len__(self) -> int:
        return len(self.column)

    def pieces(self) -> Pieces:
        """They would merge into the same spans."""
        solids = plain_pieces(self.column, self.base, self.top, NO_FLOOR)
        return joined(solids, plain_pieces(self.column, self.y, self.y, self.floor))

    def highest_under(self, column: Ints, y: Floats) -> Ints:
        """The span whose top is nearest below a height. If the column has none, it is another column's."""
        found, keys = self._highest[column], column * STOREYS + y
        is_lower = self._keys[found] > keys
        found[is_lower] = np.searchsorted(self._keys, keys[is_lower], side="right") - 1
        return found
