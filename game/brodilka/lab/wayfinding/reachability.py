"""Whether the player can get to a goal, shown by walking their body there."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from brodilka.core.arrays import Floats
from brodilka.core.clock import TICK, TICKS_PER_SECOND
from brodilka.lab.walk_graph import reachable
from brodilka.lab.wayfinding.blocks import BLOCK, Blocks
from brodilka.lab.wayfinding.follower import NoWay, RouteFollower
from brodilka.lab.wayfinding.goals import Goal
from brodilka.lab.wayfinding.keys import has_sunk, is_brink_ahead, press, steer
from brodilka.lab.wayfinding.player_graph import PlayerGraph
from brodilka.lab.wayfinding.search import RouteSearch, SearchTooLong
from brodilka.lab.wayfinding.separation import Separation
from brodilka.nav.ground import Ground
from brodilka.physics.walker import RUN_SPEED, Walker

MAX_BLOCKS = 100  # a level with more is too large to survey whole
MAX_FAILED_LINKS = 300
MAX_TICKS = 3600 * TICKS_PER_SECOND


class Reachability:
    """Remembers where it has been, so that each goal is approached from the nearest such place."""

    def __init__(self, ground: Ground, start: Walker, blocks: Blocks | None = None) -> None:
        self.ground, self.start = ground, start
        self.search = RouteSearch(PlayerGraph(ground, blocks))
        self._visited = [start]
        self.is_huge = np.ceil((ground.high - ground.low)[::2] / BLOCK).prod() > MAX_BLOCKS

    def can_reach(self, goal: Goal) -> bool:
        return self.arrival(goal) is not None

    def may_walk_to(self, goal: Goal) -> bool:
        """By the graph alone, with no new jump. A huge level is not flooded to find out."""
        return bool(self.is_huge or len(goal.among(self._on_foot)))

    def arrival(self, goal: Goal) -> Floats | None:
        """Where the feet are on reaching it. Raises SearchTooLong where it cannot tell."""
        if self.is_huge and self._separation.cuts_off(goal):
            return None
        nearest = min(self._visited, key=lambda body: _distance(body, goal))
        # A drop on the way to the nearer place may have been one-way, so the start has the last word.
        for origin in self._run_straight(replace(nearest), goal), self.start:
            if self._walk(body := replace(origin), goal):
                self._visited.append(body)
                return np.array([body.x, body.y, body.z])
        return None

    @cached_property
    def _on_foot(self) -> Floats:
        graph, feet = self.search.graph, np.array([self.start.x, self.start.y, self.start.z])
        graph.add(graph.missing_blocks(feet[None], 0))
        first = self.search.spot_under(feet)
        while blocks := graph.missing_blocks(points := graph.points[reachable(graph.links, first)], 0):
            graph.add(blocks)
        return points

    @cached_property
    def _separation(self) -> Separation:
        return Separation(self.ground.walk_map.rays, np.array([self.start.x, self.start.y, self.start.z]))

    def _run_straight(self, body: Walker, goal: Goal) -> Walker:
        """Run straight at the goal while that works: far cheaper than surveying the ground on the way."""
        rays, last_footing = self.ground.rays, replace(body)
        while body.grounded and not has_sunk(self.ground, body):
            last_footing, distance = replace(body), _distance(body, goal)
            keys = steer(rays, body, goal.point, may_jump=False, stop=False)
            x, z = math.sin(math.radians(keys.heading)), math.cos(math.radians(keys.heading))
            if distance < goal.radius or is_brink_ahead(rays, body, x, z, 1):
                break
            press(rays, body, keys)
            if _distance(body, goal) > distance - 0.01 * RUN_SPEED * TICK and not self._detour(body, goal):
                break
        return last_footing

    def _detour(self, body: Walker, goal: Goal) -> bool:
        """Get round whatever stops a long run, by the graph."""
        feet = np.array([body.x, body.y, body.z])
        if (distance := _distance(body, goal)) < 3 * BLOCK:
            return False
        x, y, z = feet + (goal.point - feet) / distance * BLOCK
        try:
            return self._walk(body, Goal((x, y + BLOCK, z), BLOCK / 4, rise=2 * BLOCK))
        except SearchTooLong:
            return False

    def _walk(self, body: Walker, goal: Goal) -> bool:
        follower, last_footing = RouteFollower(self.search), replace(body)
        try:
            for _ in range(MAX_TICKS):
                if body.grounded and goal.holds(np.array([body.x, body.y, body.z])):
                    return True
                if has_sunk(self.ground, body):
                    vars(body).update(vars(last_footing), velocity_x=0, velocity_z=0)
                    follower.give_up_link()
                elif body.grounded:
                    last_footing = replace(body)
                if follower.failed_links > MAX_FAILED_LINKS:
                    break
                press(self.ground.rays, body, follower.keys(body, goal))
        except NoWay:
            return False
        raise SearchTooLong


def _distance(body: Walker, goal: Goal) -> float:
    return math.hypot(goal.point[0] - body.x, goal.point[2] - body.z)
