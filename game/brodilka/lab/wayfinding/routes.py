"""Searches the chart, and charts only as much of the level as the search needs."""

from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import connected_components, dijkstra

from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.lab.wayfinding.chart import BLOCK, Chart
from brodilka.lab.wayfinding.leaps import LONGEST_LEAP, add_leaps
from brodilka.nav.spots import CELL
from brodilka.physics.walker import HEIGHT, STEP

FOOTHOLD = 1.0  # metres from the player to the spot that a route starts at
SPOTS_A_BLOCK = round((BLOCK / CELL) ** 2)
BLOCKS_ON_FOOT = 16  # that are searched for a way round before any leap is tried
MAX_NEW_SPOTS = 400_000  # that one search may chart: 10 hectares
MAX_NEW_SPOTS_AGAIN = 20_000  # once a search has been given up; most of its ground is charted by then


class SearchTooLong(Exception):
    """The level is too large to tell whether there is a way."""


class Goal(NamedTuple):
    """Reached when the feet are within `radius` of the point, or would be if raised by up to `rise`."""

    point: tuple[float, float, float]
    radius: float
    rise: float = 0.0

    def holds(self, feet: Floats) -> Mask:
        offsets = np.subtract(self.point, feet, dtype=float)
        offsets[..., 1] -= offsets[..., 1].clip(0, self.rise)
        return np.linalg.norm(offsets, axis=-1) <= self.radius


class Router:
    def __init__(self, chart: Chart) -> None:
        self.chart = chart
        self._allowance = MAX_NEW_SPOTS
        self._tried_leaps: set[tuple[int, int]] = set()

    def route(self, start: Floats, goal: Goal) -> list[int] | None:
        """The spots to pass, from one near `start`; None if there is no way."""
        chart = self.chart
        chart.add(chart.uncharted(np.array([start, goal.point]), min(goal.radius, LONGEST_LEAP)))
        first, lasts, spot_limit = (
            self._spot_under(start),
            self._spots_at(goal),
            len(chart.points) + self._allowance,
        )
        # Most routes are found without a full search.
        limit = 2 * float(np.linalg.norm(start - goal.point)) + BLOCK
        while len(lasts):
            costs, previous = dijkstra(chart.graph, indices=first, return_predecessors=True, limit=limit)
            if np.isfinite(costs[lasts]).any():
                misses = np.linalg.norm(chart.points[lasts] - goal.point, axis=1)
                route = [int(lasts[np.argmin(costs[lasts] + 3 * misses)])]
                while route[-1] != first:
                    route.append(int(previous[route[-1]]))
                return route[::-1]
            if len(chart.points) > spot_limit:
                self._allowance = MAX_NEW_SPOTS_AGAIN
                raise SearchTooLong
            if limit == np.inf and not self._explore(np.isfinite(costs), lasts, start, np.array(goal.point)):
                break
            limit = np.inf
        return None

    def _explore(self, reached: Mask, lasts: Ints, start: Floats, goal: Floats) -> bool:
        """Chart more ground or more leaps. False once the start's side, or the goal's, has no way out."""
        chart = self.chart
        leads_there = np.isfinite(dijkstra(chart.graph.T, indices=lasts, min_only=True, unweighted=True))
        ahead = chart.uncharted(chart.points[reached], LONGEST_LEAP)
        behind = chart.uncharted(chart.points[leads_there], LONGEST_LEAP)
        if ahead and behind:
            froms, tos = reached & chart.is_rim, leads_there & chart.is_rim
        else:
            froms, tos = (reached, ~reached) if behind else (~leads_there, leads_there)
            froms = froms & chart.is_rim
        if not (ahead and behind) or len(chart.blocks) > BLOCKS_ON_FOOT:
            pieces = connected_components(chart.graph, connection="strong")[1]
            if add_leaps(chart, np.flatnonzero(froms), np.flatnonzero(tos), pieces, self._tried_leaps):
                return True
        if not (ahead and behind):
            return False
        blocks, toward = (ahead, goal) if reached.sum() <= leads_there.sum() else (behind, start)
        distances = np.linalg.norm((np.array(blocks) + 0.5) * BLOCK - toward[::2], axis=1)
        count = min(2 + len(chart.blocks) // 4, self._allowance // SPOTS_A_BLOCK + 1)
        chart.add(blocks[at] for at in np.argsort(distances, kind="stable")[:count])
        return True

    def _spot_under(self, feet: Floats) -> int:
        near = self._in_sight(feet, np.flatnonzero(Goal(tuple(feet), FOOTHOLD).holds(self.chart.points)))
        near = near[
            (self.chart.points[near, 1] < feet[1] + STEP) & (np.diff(self.chart.graph.indptr)[near] > 0)
        ]
        if not len(near):
            return self.chart.add_spot(feet)
        return int(near[np.linalg.norm(self.chart.points[near] - feet, axis=1).argmin()])

    def _spots_at(self, goal: Goal) -> Ints:
        """With the ground right under the goal, which may be too small for the walk map."""
        spots = np.flatnonzero(goal.holds(self.chart.points))
        if not len(spots):
            x, y, z = goal.point
            floor = self.chart.ground.rays.floor([x, y + STEP, z], STEP + goal.radius + goal.rise)[0]
            if np.isfinite(floor):
                return np.array([self.chart.add_spot(np.array([x, floor, z]))])
        return spots

    def _in_sight(self, feet: Floats, spots: Ints) -> Ints:
        ends = self.chart.points[spots] + (0, HEIGHT / 3, 0)
        starts = np.broadcast_to(feet + np.array([0, HEIGHT / 3, 0]), ends.shape)
        return spots[self.chart.ground.rays.cast(starts, ends) == 1]
