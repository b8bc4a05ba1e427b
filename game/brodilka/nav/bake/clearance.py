"""How wide a body each spot has room for: its distance to the nearest wall or brink of its own floor.

The nearest point is handed from spot to spot along the floor, so that neither the risers of a staircase nor
the walls of another storey count.
"""

from typing import NamedTuple

import numpy as np

from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.nav.bake.area import Area, Columns, joined, picked, spread
from brodilka.nav.bake.borders import EAST, NORTH, Borders
from brodilka.nav.bake.posts import Posts
from brodilka.nav.bake.spans import STOREYS, Spans
from brodilka.nav.spots import BANDS, MIN_HEADROOM, STAIR, STRIDE_OVER, UNITS

OPPOSITE = -0.17  # the cosine of 100°; between walls farther apart than that runs the middle of a passage
SAME_FLOOR = 0.1  # metres


class Clearance(NamedTuple):
    radii: Floats  # (spans, bands)
    edge: Floats  # (2, spans) the way to the nearest wall or brink
    eave: Floats
    is_pinched: Mask


class Points(NamedTuple):
    """Places on an edge, each with the span that it was seen from."""

    span: Ints
    x: Floats
    z: Floats
    is_under_a_step: Mask


class NearestPoints:
    def __init__(self, spans: Spans, borders: Borders, reach: float) -> None:
        self._spans, self._borders = spans, borders
        self._counts = np.bincount(borders.span, minlength=len(spans))
        self._firsts = np.cumsum(self._counts) - self._counts
        self._stamps = np.zeros(len(spans), int)
        self.points = Points(np.zeros(1, int), np.zeros(1), np.zeros(1), np.zeros(1, bool))
        self.nearest = np.zeros(len(spans), int)  # point 0 is none
        self.distance = np.full(len(spans), reach)

    def add(self, points: Points, is_open: Mask) -> Mask:
        """Spread more points across the borders that are open. Returns which spans came nearer to one."""
        added = np.arange(len(points.span)) + len(self.points.span)
        self.points = joined(self.points, points)
        has_changed = np.zeros(len(self._spans), bool)
        # The point at a corner is nearest to a span that has only a corner toward it.
        owner, beside = self._beside(points.span, is_open)
        is_level = np.abs(self._spans.top[beside] - self._spans.top[points.span[owner]]) < SAME_FLOOR
        spans = self._offer(
            np.append(points.span, beside[is_level]), np.append(added, added[owner[is_level]])
        )
        while len(spans):
            has_changed[spans] = True
            owner, beside = self._beside(spans, is_open)
            spans = self._offer(beside, self.nearest[spans[owner]])
        return has_changed

    def ways(self) -> Floats:
        found = self.nearest
        ways = np.stack([self.points.x[found] - self._spans.x, self.points.z[found] - self._spans.z])
        return ways * (found > 0)

    def _beside(self, spans: Ints, is_open: Mask) -> tuple[Ints, Ints]:
        owner, index = spread(self._counts[spans])
        border = self._firsts[spans][owner] + index
        passes = is_open[border]
        return owner[passes], self._borders.beyond[border[passes]]

    def _is_in_the_way(self, spans: Ints, points: Ints) -> Mask:
        """What is under an open staircase does not hinder those on it, or those in front of it."""
        every, seen_from, stair = self._spans, self.points.span[points], STAIR / 1000
        top, ceiling = every.top[spans], every.ceiling[seen_from]
        is_over = (top > every.top[seen_from] + SAME_FLOOR) & (top + stair > ceiling)
        return ~(is_over | (self.points.is_under_a_step[points] & (every.ceiling[spans] > ceiling + stair)))

    def _offer(self, spans: Ints, points: Ints) -> Ints:
        every = self._spans
        east, north = self.points.x[points] - every.x[spans], self.points.z[points] - every.z[spans]
        distance = np.sqrt(east**2 + north**2)
        nearer = np.flatnonzero(distance < self.distance[spans] - 1e-4)
        nearer = nearer[self._is_in_the_way(spans[nearer], points[nearer])]
        spans, points, distance = spans[nearer], points[nearer], distance[nearer]
        np.minimum.at(self.distance, spans, distance)
        won = np.flatnonzero(distance == self.distance[spans])
        np.maximum.at(self._stamps, spans[won], won + 1)
        won = won[self._stamps[spans[won]] == won + 1]
        self._stamps[spans[won]], self.nearest[spans[won]] = 0, points[won]
        return spans[won]


class EdgeFinder:
    """Says exactly where the floor ends at a border, from the posts in the columns on both sides."""

    def __init__(self, columns: Columns, spans: Spans, borders: Borders, posts: Posts) -> None:
        self._columns, self._spans, self._borders = columns, spans, borders
        column = columns.at(*posts.units()) * STOREYS
        order = np.argsort(column + posts.high, kind="stable")
        self._posts = picked(posts, order)
        self._highs = column[order] + self._posts.high
        self._lows = np.minimum.accumulate((column[order] + self._posts.low)[::-1])[::-1]

    def edges(self, closed: Ints, height: float) -> Points:
        borders, posts = self._borders, self._posts
        span, stair = borders.span[closed], STAIR / 1000
        top = self._spans.top[span]
        at_wall, wall = self._posts_between(borders.column[closed], top + stair, top + max(height, stair))
        walls = Points(span[at_wall], posts.x[wall], posts.z[wall], np.zeros(len(wall), bool))

        # Risers and the sides of cracks have posts too, so a brink is at the farthest one.
        brinks = np.delete(closed, at_wall)
        span = borders.span[brinks]
        top = np.tile(self._spans.top[span], 2)
        both = np.append(borders.column[brinks], self._spans.column[span])
        brink, post = self._posts_between(both, top - STRIDE_OVER / 1000, top + stair)
        brink %= max(len(brinks), 1)
        side = borders.side[brinks][brink]
        outward = posts.x[post] * EAST[side] + posts.z[post] * NORTH[side]
        order = np.argsort(brink * STOREYS + outward, kind="stable")
        farthest = order[np.diff(brink[order], append=-1) != 0]
        rims = self.middles(brinks)
        rims.x[brink[farthest]], rims.z[brink[farthest]] = posts.x[post[farthest]], posts.z[post[farthest]]
        return joined(walls, rims._replace(is_under_a_step=self._is_under_a_step(brinks)))

    def middles(self, chosen: Ints) -> Points:
        borders, sizes = self._borders, self._columns.size
        span, side = borders.span[chosen], borders.side[chosen]
        half = np.minimum(sizes[self._spans.column[span]], sizes[borders.column[chosen]]) / 2
        x = borders.x[chosen] + np.where(side & 1, half, EAST[side] < 0)
        z = borders.z[chosen] + np.where(side & 1, NORTH[side] < 0, half)
        return Points(span, x / UNITS, z / UNITS, np.zeros(len(span), bool))

    def _is_under_a_step(self, chosen: Ints) -> Mask:
        spans, span, column = self._spans, self._borders.span[chosen], self._borders.column[chosen]
        top = spans.top[span]
        step = spans.highest_under(column, top + STAIR / 1000)
        is_step = (spans.column[step] == column) & (spans.top[step] > top + SAME_FLOOR)
        return is_step & (spans.ceiling[span] - top < (STAIR + MIN_HEADROOM) / 1000)

    def _posts_between(self, column: Ints, low: Floats, high: Floats) -> tuple[Ints, Ints]:
        """Pairs of a question and a post in its column that reaches between its two heights."""
        first = np.searchsorted(self._highs, column * STOREYS + low)
        asker, index = spread(np.maximum(np.searchsorted(self._lows, column * STOREYS + high) - first, 0))
        post = first[asker] + index
        reaches = self._posts.low[post] < high[asker]
        return asker[reaches], post[reaches]


def measure_clearance(
    area: Area, columns: Columns, spans: Spans, borders: Borders, posts: Posts
) -> Clearance:
    finder, nearest = EdgeFinder(columns, spans, borders, posts), NearestPoints(spans, borders, area.margin)
    radii, room = np.empty((len(spans), len(BANDS))), nearest.distance.copy()
    edge, is_pinched = np.zeros((2, len(spans))), np.zeros(len(spans), bool)
    # Only the few borders under a ceiling can be closed to a taller body.
    low = np.flatnonzero(borders.opening < BANDS[-1] / 1000)
    headroom, lower = (spans.ceiling - spans.top)[borders.span[low]], 0.0
    for band, height in enumerate(np.array(BANDS) / 1000):
        closed = low[(borders.opening[low] >= lower) & (borders.opening[low] < height) & (headroom >= height)]
        if len(closed):
            is_open = borders.opening >= height
            has_changed = nearest.add(finder.edges(closed, height), is_open)
            room[has_changed] = nearest.distance[has_changed]
            asked = np.flatnonzero(is_open & has_changed[borders.span])
            middles, widths = _passages(spans, nearest, borders.span[asked], borders.beyond[asked])
            np.maximum.at(room, middles, widths)
            if band == 0:
                edge, is_pinched[middles] = nearest.ways(), True
        radii[:, band], lower = room if band == 0 else np.minimum(room, radii[:, band - 1]), height
    return Clearance(radii, edge, _eaves(area, spans, borders, finder), is_pinched)


def _passages(spans: Spans, nearest: NearestPoints, here: Ints, there: Ints) -> tuple[Ints, Floats]:
    """No spot is quite in the middle of a passage, so those on both sides of it get half its true width."""
    (east, north), distance = nearest.ways(), nearest.distance
    alike = east[here] * east[there] + north[here] * north[there]
    facing = alike < OPPOSITE * distance[here] * distance[there]
    here, there = here[facing], there[facing]
    step_x, step_z = spans.x[there] - spans.x[here], spans.z[there] - spans.z[here]
    half = np.hypot(step_x + east[there] - east[here], step_z + north[there] - north[here]) / 2
    both = np.append(here, there)
    return both, np.minimum(np.tile(half, 2), distance[both] + np.tile(np.hypot(step_x, step_z), 2))


def _eaves(area: Area, spans: Spans, borders: Borders, finder: EdgeFinder) -> Floats:
    """The floor below an overhanging one has no edge of its own to show where jumps between them land."""
    is_open = borders.beyond >= 0
    covered = np.flatnonzero(is_open & ~spans.is_highest[borders.beyond])
    above = borders.beyond[covered] + 1
    is_eave = spans.top[above] < spans.ceiling[borders.span[covered]] - MIN_HEADROOM / 1000
    if not is_eave.any():
        return np.zeros((2, len(spans)))
    is_open[covered[is_eave]] = False
    nearest = NearestPoints(spans, borders, area.margin)
    nearest.add(finder.middles(covered[is_eave]), is_open)
    return nearest.ways()
