"""Bakes one tile: finds the floors in each column, has a ray confirm each, and measures the room on them."""

from itertools import combinations, product
from typing import Any, NamedTuple

import numpy as np

from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.core.tables import table
from brodilka.nav.bake.area import Area, Columns, joined
from brodilka.nav.bake.borders import bridge_cracks, find_borders
from brodilka.nav.bake.clearance import Clearance, measure_clearance
from brodilka.nav.bake.crossings import Overlaps, find_crossings, find_overlaps
from brodilka.nav.bake.doorways import distances_from
from brodilka.nav.bake.posts import Posts, find_posts
from brodilka.nav.bake.spans import NO_FLOOR, Pieces, Spans, plain_pieces
from brodilka.nav.spots import (
    CELL,
    CELL_SHIFT,
    GOOD,
    MIN_HEADROOM,
    NO_FIRE,
    OPEN,
    OPEN_CLEARANCE,
    OPEN_SHIFT,
    SKEW_X,
    SKEW_Z,
    STRIDE_OVER,
    TILE,
    UNITS,
    VOID,
    Spot,
)
from brodilka.physics.rays import WALKABLE, Rays

SHEER = 0.3  # the upward part of the normal of a slope that no column can miss
ROUND_A_CORNER = 0.7  # metres
BY_A_DOOR = 0.6  # metres within which the columns are fine
FIRE_HEIGHT = 1.0  # metres beyond its radius, above and below, that a fire is kept clear of

# Pairs of cells, up to two away, that have this one between them.
_ROUND = [(x, z) for x, z in product(range(-2, 3), repeat=2) if 0 < np.hypot(x, z) < 2.5]
_OPPOSITES = [
    (one, other)
    for one, other in combinations(_ROUND, 2)
    if np.dot(one, other) < 0
    and abs(one[0] * other[1] - one[1] * other[0]) < 0.5 * np.hypot(*np.subtract(one, other))
]


class BakedTile(NamedTuple):
    """As the grid holds it, but counting spots from 1 and columns from 0."""

    shift: int
    columns: np.ndarray
    spots: Any


def is_open_ground(area: Area) -> bool:
    """Nothing but parallel planes, from one side of the margin to the other."""
    is_steep = np.abs(area.normals[:, 1]) < WALKABLE
    planes = area.normals[~is_steep]
    is_bare = not (len(area.waters) or len(area.fires) or len(area.doors))
    if not is_bare or (np.abs(planes @ planes[:1].T) < 1 - 1e-12).any():
        return False
    return len(planes) <= 64 and not len(find_posts(area, is_steep, is_steep).x)


def bake_open_ground(rays: Rays, area: Area, *, is_even: bool) -> BakedTile:
    columns = Columns.without_margin(area, CELL_SHIFT if is_even else OPEN_SHIFT)
    spans = Spans(area, columns, _surfaces(area, columns, find_overlaps(area, columns)))
    none = np.zeros((2, len(spans)))
    clearance = Clearance(np.full((len(spans), 1), area.margin), none, none, np.zeros(len(spans), bool))
    return _packed(rays, area, columns, spans, clearance, spans.is_highest & is_even)


def bake_tile(rays: Rays, area: Area) -> BakedTile:
    cells, upward = Columns.uncut(area), np.abs(area.normals[:, 1])
    overlaps = find_overlaps(area, cells)
    has_floor = np.zeros(len(cells), bool)
    has_floor[overlaps.cell[_is_floor(area)[overlaps.triangle]]] = True
    is_wall = upward < SHEER
    is_wall[overlaps.triangle[has_floor[overlaps.cell]]] = True
    posts = find_posts(area, upward < WALKABLE, is_wall & (upward < WALKABLE))

    is_cut = _cells_to_cut(area, cells, posts, has_floor) | _by_doors(area, cells, has_floor)
    columns = Columns(CELL_SHIFT, 0, is_cut, area.layer)
    solids = plain_pieces(columns.at(*posts.units()), posts.low, posts.high, NO_FLOOR)
    spans = Spans(area, columns, joined(_surfaces(area, columns, overlaps), solids))
    borders = find_borders(columns, spans)
    for _ in range(2):  # the second time is for where two cracks cross
        if not len((bridges := bridge_cracks(columns, spans, borders)).column):
            break
        spans = Spans(area, columns, joined(spans.pieces(), bridges))
        borders = find_borders(columns, spans)
    is_open = spans.is_highest & (columns.size[spans.column] == 1 << CELL_SHIFT)
    is_even = borders.is_smooth & spans.is_highest[borders.beyond]
    is_open[borders.span[~is_even & (columns.size[borders.column] == 1 << CELL_SHIFT)]] = False
    clearance = measure_clearance(area, columns, spans, borders, posts)
    return _packed(rays, area, columns, spans, clearance, is_open)


def _is_floor(area: Area) -> Mask:
    return np.where(area.is_solid, area.normals[:, 1], np.abs(area.normals[:, 1])) >= WALKABLE


def _surfaces(area: Area, columns: Columns, overlaps: Overlaps) -> Pieces:
    column, triangle, y = find_crossings(area, columns, overlaps)
    entered = np.where(area.normals[:, 1] < 0, 1, -1) * area.is_solid
    return Pieces(column, y, y, entered[triangle], np.where(_is_floor(area)[triangle], triangle, NO_FLOOR))


def _cells_to_cut(area: Area, cells: Columns, posts: Posts, has_floor: Mask) -> Mask:
    """Those with an edge in them, those in a narrow place between two edges, and those round a corner."""
    has_edge, count = np.zeros(len(cells), bool), cells.cells
    has_edge[cells.at(*posts.units())] = True
    is_cut = has_edge.reshape(count, count)
    padded = np.pad(is_cut, 2)
    moved = {(x, z): padded[2 + z : 2 + z + count, 2 + x : 2 + x + count] for x, z in _ROUND}
    for one, other in _OPPOSITES:
        is_cut |= moved[one] & moved[other]
    x, z = _corners(area).T[:, :, None] / CELL
    east, north = np.mgrid[-1:2, -1:2].reshape(2, -1)
    cell_x, cell_z = np.floor(x).astype(int) + east, np.floor(z).astype(int) + north
    is_near = np.hypot(cell_x + 0.5 - x, cell_z + 0.5 - z) < ROUND_A_CORNER / CELL
    is_near &= (np.minimum(cell_x, cell_z) >= 0) & (np.maximum(cell_x, cell_z) < count)
    is_cut[cell_z[is_near], cell_x[is_near]] = True
    return is_cut & has_floor.reshape(count, count)


def _by_doors(area: Area, cells: Columns, has_floor: Mask) -> Mask:
    is_near, (x, z) = np.zeros(len(cells), bool), cells.centres(np.arange(len(cells)))
    for outline in area.doors:
        is_near |= np.abs(distances_from(outline, x, z)) < BY_A_DOOR
    return (is_near & has_floor).reshape(cells.cells, cells.cells)


def _corners(area: Area) -> Floats:
    """The ends of long, upright walls. Paths bend there, and a whole cell in the way would be a detour."""
    plans = area.triangles[np.abs(area.normals[:, 1]) < 0.01, :, ::2]
    return plans[np.ptp(plans, axis=1).max(axis=1) > CELL].reshape(-1, 2)


def _packed(
    rays: Rays, area: Area, columns: Columns, spans: Spans, clearance: Clearance, is_open: Mask
) -> BakedTile:
    """Without the margin, and with each column's spots from the highest down."""
    first, side = round(area.margin * UNITS), round(TILE * UNITS)
    is_own = (np.minimum(columns.x, columns.z) >= first) & (np.maximum(columns.x, columns.z) < first + side)
    own = np.flatnonzero(is_own[spans.column])[::-1]
    column = spans.column[own]
    x, z = spans.x[own], spans.z[own]
    kind, y, top = _cast(rays, area, spans, own)

    spots: Any = table(Spot, len(own))
    spots["x"] = columns.x[column] + round((area.corner[0] - SKEW_X) * UNITS)
    spots["z"] = columns.z[column] + round((area.corner[2] - SKEW_Z) * UNITS)
    spots["size"], spots["kind"], spots["is_pinched"] = columns.size[column], kind, clearance.is_pinched[own]
    spots["is_lowest"] = np.diff(column, append=-1) != 0
    metres = {
        "y": y,
        "top": top,
        "ceiling": spans.ceiling[own],
        "base": spans.base[own],
        "slope_x": spans.slope_x[own],
        "slope_z": spans.slope_z[own],
        "edge_x": clearance.edge[0][own],
        "edge_z": clearance.edge[1][own],
        "eave_x": clearance.eave[0][own],
        "eave_z": clearance.eave[1][own],
        "fire": _distance_to_fire(area, x, y, z),
        "clearance": clearance.radii[own],
    }
    for name, values in metres.items():
        spots[name] = np.rint(values * 1000)
    has_room = (clearance.radii[own, -1] * 1000 > OPEN_CLEARANCE) & (spots["fire"] > 2 * OPEN_CLEARANCE)
    spots["is_open"] = is_open[own] & has_room & (kind == GOOD)

    highest = np.zeros(len(columns), np.int32)
    tops = np.flatnonzero(spans.is_highest[own])
    highest[column[tops]] = tops + 1 + OPEN * spots["is_open"][tops]
    cells = np.flatnonzero(is_own[columns.starts])
    entries, is_cut = highest[columns.starts[cells]], columns.is_cut[cells]
    fine = highest[columns.starts[cells[is_cut], None] + np.arange(columns.cuts**2)]
    entries[is_cut] = -len(cells) - np.arange(len(fine)) * columns.cuts**2
    return BakedTile(columns.shift, np.append(entries, fine), spots)


def _cast(rays: Rays, area: Area, spans: Spans, own: Ints) -> tuple[Ints, Floats, Floats]:
    """A ray from the air above each floor says whether it is there, and how high."""
    kind, y, top = spans.kind[own], spans.y[own], spans.top[own]
    asked = np.flatnonzero((kind == GOOD) & (spans.floor[own] >= 0))
    lift = MIN_HEADROOM / 2000
    starts = np.column_stack([spans.x[own[asked]], top[asked] + lift, spans.z[own[asked]]]) + area.corner
    bump = (top - y)[asked]
    found = rays.floor(starts, bump + 2 * lift)
    kind[asked[np.isnan(found)]] = VOID
    y[asked] = np.where(np.isnan(found), y[asked], found)
    top[asked] = np.where(bump < 1e-3, y[asked], np.maximum(top[asked], y[asked]))
    return kind, np.where(top - y > STRIDE_OVER / 1000, top, y), top


def _distance_to_fire(area: Area, x: Floats, y: Floats, z: Floats) -> Floats:
    distance = np.full(len(x), NO_FIRE / 1000)
    for fire_x, fire_y, fire_z, radius in area.fires:
        near = np.abs(y - fire_y) < radius + FIRE_HEIGHT
        distance[near] = np.minimum(distance[near], np.hypot(x[near] - fire_x, z[near] - fire_z) - radius)
    return np.maximum(distance, 1 - NO_FIRE / 1000)
