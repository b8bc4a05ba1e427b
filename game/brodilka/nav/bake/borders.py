"""Which floor lies across each side of each spot, and the cracks that are stepped over."""

import math
from functools import reduce
from typing import NamedTuple

import numpy as np

from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.nav.bake.area import Columns, joined, picked, spread
from brodilka.nav.bake.spans import BRIDGED, Pieces, Spans, plain_pieces
from brodilka.nav.links import CRACK
from brodilka.nav.spots import GOOD, MIN_HEADROOM, STAIR, STRIDE_OVER, UNITS

EAST, NORTH = np.array([1, 0, -1, 0]), np.array([0, 1, 0, -1])  # of each side
SMOOTH = 0.01  # metres of ledge


class Borders(NamedTuple):
    """One for each column beside each good span, in the order of the spans."""

    span: Ints
    side: Ints
    x: Ints  # a unit just across it
    z: Ints
    column: Ints
    beyond: Ints  # the span that goes on from this one, or -1
    opening: Floats  # metres of height between the two; 0 without one
    is_smooth: Mask


def find_borders(columns: Columns, spans: Spans) -> Borders:
    good = np.flatnonzero(spans.kind == GOOD)
    size = columns.size[spans.column[good], None]
    x = (columns.x[spans.column[good], None] + size * (EAST > 0) - (EAST < 0)).ravel()
    z = (columns.z[spans.column[good], None] + size * (NORTH > 0) - (NORTH < 0)).ravel()
    inside = np.flatnonzero(columns.holds(x, z))
    x, z = x[inside], z[inside]
    column = columns.at(x, z)
    own, side = inside >> 2, inside & 3
    border, lane = spread(1 + (size[own, 0] > columns.size[column]) * (columns.cuts - 1))
    span, side, x, z, column = (values[border] for values in (good[own], side, x, z, column))
    later = np.flatnonzero(lane)
    x[later] += (lane[later] << columns.fine_shift) * (side[later] & 1)
    z[later] += (lane[later] << columns.fine_shift) * (1 - (side[later] & 1))
    column[later] = columns.at(x[later], z[later])

    to_x, to_z = columns.centres(np.arange(len(columns)))
    east, north, top = to_x[column] - spans.x[span], to_z[column] - spans.z[span], spans.top[span]
    ahead = spans.slope_x[span] * east + spans.slope_z[span] * north
    headroom = spans.ceiling - spans.top
    reach = np.minimum(headroom - MIN_HEADROOM / 1000, STAIR / 1000)[span]
    beyond = spans.highest_under(column, top + np.maximum(ahead, 0) + reach)
    behind = spans.slope_x[beyond] * east + spans.slope_z[beyond] * north
    rise = spans.top[beyond] - top
    ledge = rise - np.clip(rise, np.minimum(ahead, behind), np.maximum(ahead, behind))
    opening = np.minimum(headroom[span] - np.maximum(ledge, 0), headroom[beyond] + np.minimum(ledge, 0))
    goes_on = (spans.column[beyond] == column) & (spans.kind[beyond] == GOOD)
    goes_on &= (np.abs(ledge) <= STAIR / 1000) & (opening >= MIN_HEADROOM / 1000)
    is_smooth = goes_on & (np.abs(ledge) < SMOOTH)
    return Borders(span, side, x, z, column, np.where(goes_on, beyond, -1), opening * goes_on, is_smooth)


def bridge_cracks(columns: Columns, spans: Spans, borders: Borders) -> Pieces:
    """Floors for the fine columns between two banks."""
    step = 1 << columns.fine_shift
    is_sunk = spans.top[borders.beyond] < spans.top[borders.span] - STRIDE_OVER / 1000
    is_sunk |= borders.beyond < 0
    asked = picked(borders, np.flatnonzero(is_sunk & (columns.size[borders.column] == step)))
    # One of these directions is always within 23° of straight across.
    return reduce(joined, (_bridge(columns, spans, asked, *way) for way in ((1, 0), (0, 1), (1, 1), (1, -1))))


def _is_bank(spans: Spans, span: Ints, column: Ints, top: Floats) -> Mask:
    is_level = np.abs(spans.top[span] - top) <= STRIDE_OVER / 1000
    return is_level & (spans.column[span] == column) & (spans.kind[span] == GOOD)


def _bridge(columns: Columns, spans: Spans, borders: Borders, east: int, north: int) -> Pieces:
    step = 1 << columns.fine_shift
    widest = math.ceil(CRACK / 1000 / math.cos(math.pi / 8) / math.hypot(east, north) * UNITS / step)
    asked = np.flatnonzero(EAST[borders.side] * east + NORTH[borders.side] * north > 0)
    top, side, ahead = spans.top[borders.span[asked], None], borders.side[asked, None], np.arange(widest + 1)
    x = borders.x[asked, None] + (east * (ahead + 1) - EAST[side]) * step
    z = borders.z[asked, None] + (north * (ahead + 1) - NORTH[side]) * step
    inside = columns.holds(x, z).all(axis=1)
    column, top = columns.at(x[inside], z[inside]), top[inside]

    under = spans.highest_under(column, top + STRIDE_OVER / 1000)
    over = np.minimum(under + 1, len(spans) - 1)
    is_clear = (spans.column[over] != column) | (over == under) | (spans.base[over] > top + STAIR / 1000)
    width = _is_bank(spans, under, column, top).argmax(axis=1)
    if widest == 1:  # leave inside corners, which have the floor beside them, as they are
        for turn in (-step, step):
            beside_x, beside_z = x[inside, :1] + north * turn, z[inside, :1] - east * turn
            beside = columns.at(*(axis.clip(0, columns.side - 1) for axis in (beside_x, beside_z)))
            floor = spans.highest_under(beside, top + STRIDE_OVER / 1000)
            width *= ~_is_bank(spans, floor, beside, top)[:, 0]
    is_between = ahead < width[:, None]
    is_between &= ((is_clear & (columns.size[column] == step)) | ~is_between).all(axis=1, keepdims=True)
    level = np.maximum(top[:, 0], spans.top[under[np.arange(len(width)), width]])[np.nonzero(is_between)[0]]
    return plain_pieces(column[is_between], level, level, BRIDGED)
