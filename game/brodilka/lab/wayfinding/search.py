"""Searches the graph, and surveys only as much of the level as the search needs."""

import numpy as np
from scipy.sparse.csgraph import connected_components, dijkstra

from brodilka.core.arrays import Floats, Ints, Mask
from brodilka.lab.walk_graph import SPACING, reachable
from brodilka.lab.wayfinding.blocks import BLOCK
from brodilka.lab.wayfinding.goals import Goal
from brodilka.lab.wayfinding.jumps import LONGEST_JUMP, add_jumps
from brodilka.lab.wayfinding.player_graph import PlayerGraph
from brodilka.physics.walker import HEIGHT, STEP

FOOTHOLD = 1.0  # metres from the player to the spot that a route starts at
SPOTS_A_BLOCK = round((BLOCK / SPACING) ** 2)
BLOCKS_ON_FOOT = 16  # that are searched for a way round before any jump is tried
MAX_NEW_SPOTS = 400_000  # that one search may survey: 10 hectares
MAX_NEW_SPOTS_AGAIN = 20_000  # once a search has been given up; most of its ground is surveyed by then


class SearchTooLong(Exception):
    """The level is too large to tell whether there is a way."""


class RouteSearch:
    def __init__(self, graph: PlayerGraph) -> None:
        self.graph = graph
        self._spot_budget = MAX_NEW_SPOTS
        self.tried_jumps: set[tuple[int, int]] = set()

    def route(self, start: Floats, goal: Goal) -> list[int] | None:
        """The spots to pass, from one near `start`; None if there is no way."""
        graph = self.graph
        graph.add(graph.missing_blocks(np.array([start, goal.point]), min(goal.radius, LONGEST_JUMP)))
        first, lasts = self.spot_under(start), self._spots_at(goal)
        spot_limit = len(graph.points) + self._spot_budget
        # Most routes are found without a full search.
        limit = 2 * float(np.linalg.norm(start - goal.point)) + BLOCK
        while len(lasts):
            costs, previous = dijkstra(graph.links, indices=first, return_predecessors=True, limit=limit)
            if np.isfinite(costs[lasts]).any():
                misses = np.linalg.norm(graph.points[lasts] - goal.point, axis=1)
                route = [int(lasts[np.argmin(costs[lasts] + 3 * misses)])]
                while route[-1] != first:
                    route.append(int(previous[route[-1]]))
                return route[::-1]
            if len(graph.points) > spot_limit:
                self._spot_budget = MAX_NEW_SPOTS_AGAIN
                raise SearchTooLong
            if limit == np.inf and not self._explore(np.isfinite(costs), lasts, start, np.array(goal.point)):
                break
            limit = np.inf
        return None

    def _explore(self, reached: Mask, lasts: Ints, start: Floats, goal: Floats) -> bool:
        """Add more ground or more jumps. False once the start's side, or the goal's, has no way out."""
        graph = self.graph
        leads_there = reachable(graph.links.T, lasts)
        ahead = graph.missing_blocks(graph.points[reached], LONGEST_JUMP)
        behind = graph.missing_blocks(graph.points[leads_there], LONGEST_JUMP)
        if ahead and behind:
            froms, tos = reached & graph.is_border, leads_there & graph.is_border
        else:
            froms, tos = (reached, ~reached) if behind else (~leads_there, leads_there)
            froms = froms & graph.is_border
        if not (ahead and behind) or len(graph.blocks) > BLOCKS_ON_FOOT:
            pieces = connected_components(graph.links, connection="strong")[1]
            if add_jumps(graph, np.flatnonzero(froms), np.flatnonzero(tos), pieces, self.tried_jumps):
                return True
        if not (ahead and behind):
            return False
        blocks, toward = (ahead, goal) if reached.sum() <= leads_there.sum() else (behind, start)
        distances = np.linalg.norm((np.array(blocks) + 0.5) * BLOCK - toward[::2], axis=1)
        count = min(2 + len(graph.blocks) // 4, self._spot_budget // SPOTS_A_BLOCK + 1)
        graph.add(blocks[at] for at in np.argsort(distances, kind="stable")[:count])
        return True

    def spot_under(self, feet: Floats) -> int:
        near = self._in_sight(feet, Goal(tuple(feet), FOOTHOLD).among(self.graph.points))
        firsts = self.graph.links.indptr
        near = near[(self.graph.points[near, 1] < feet[1] + STEP) & (firsts[near + 1] > firsts[near])]
        if not len(near):
            return self.graph.add_spot(feet)
        return int(near[np.linalg.norm(self.graph.points[near] - feet, axis=1).argmin()])

    def _spots_at(self, goal: Goal) -> Ints:
        """With the ground right under the goal, which may be too small for the walk map."""
        spots = goal.among(self.graph.points)
        if not len(spots):
            x, y, z = goal.point
            floor = self.graph.ground.rays.floor([x, y + STEP, z], STEP + goal.radius + goal.rise)[0]
            if np.isfinite(floor) and (not goal.accepts or goal.accepts(np.array([(x, floor, z)]))[0]):
                return np.array([self.graph.add_spot(np.array([x, floor, z]))])
        return spots

    def _in_sight(self, feet: Floats, spots: Ints) -> Ints:
        ends = self.graph.points[spots] + (0, HEIGHT / 3, 0)
        starts = np.broadcast_to(feet + np.array([0, HEIGHT / 3, 0]), ends.shape)
        return spots[self.graph.ground.rays.cast(starts, ends) == 1]
