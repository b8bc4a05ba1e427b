"""Follows a route with the player's real body, and finds another where the body does not fit."""

import math

import numpy as np

from brodilka.lab.wayfinding.goals import Goal
from brodilka.lab.wayfinding.keys import Keys, has_arrived, steer
from brodilka.lab.wayfinding.search import RouteSearch
from brodilka.physics.walker import STEP, Walker

LOOK_AHEAD = 3  # spots, over open ground
GIVE_UP_AFTER = 25  # ticks on the ground without passing a spot
OFF_ROUTE = 2.5  # metres beyond the link being walked; a blow or a return to a beacon does this


class NoWay(Exception):
    """The goal cannot be reached from here."""


class RouteFollower:
    def __init__(self, search: RouteSearch) -> None:
        self.search = search
        self.failed_links = 0  # links that the body has failed to take
        self._goal: Goal | None = None
        self._route: list[int] = []
        self._next = self._waited = 0

    def keys(self, body: Walker, goal: Goal) -> Keys:
        """One tick's keys. Raises NoWay or SearchTooLong."""
        graph = self.search.graph
        self._waited += body.grounded
        if self._route and self._waited > GIVE_UP_AFTER:
            self.give_up_link()
        if self._route and body.grounded and self._is_off_route(body):
            self._route = []
        if body.grounded and (goal != self._goal or not self._route):
            self._plan(body, goal)
        if not self._route:
            return Keys(0, 0)
        self._advance(body)
        route, at = self._route, self._next
        if at == len(route):
            return steer(graph.ground.rays, body, graph.points[route[-1]].tolist(), may_jump=False, stop=True)
        may_jump, aim = self._jumps_to(at), at
        while aim < min(at + LOOK_AHEAD, len(route) - 1) and not graph.is_border[route[aim]]:
            aim += 1
        stop = may_jump or self._jumps_to(aim + 1) or abs(graph.points[route[aim], 1] - body.y) > 2 * STEP
        stop &= bool(graph.is_border[route[aim]]) or may_jump
        return steer(graph.ground.rays, body, graph.points[route[aim]].tolist(), may_jump=may_jump, stop=stop)

    def _plan(self, body: Walker, goal: Goal) -> None:
        self._route, self._goal = [], goal
        route = self.search.route(np.array([body.x, body.y, body.z]), goal)
        if route is None:
            raise NoWay
        self._route, self._waited = route, 0
        self._next = 0 if len(route) == 1 or self.search.graph.is_border[route[0]] else 1

    def _advance(self, body: Walker) -> None:
        """Open ground is passed loosely; a spot by a wall or a brink has to be touched."""
        graph, route = self.search.graph, self._route
        while self._next < len(route):
            point = graph.points[route[self._next]].tolist()
            is_open = not (graph.is_border[route[self._next]] or self._jumps_to(self._next))
            passed = math.dist(point, (body.x, body.y, body.z)) < 1 if is_open else has_arrived(body, point)
            if not passed or (self._jumps_to(self._next) and not body.grounded):
                return
            self._next, self._waited = self._next + 1, 0

    def _jumps_to(self, at: int) -> bool:
        return tuple(self._route[max(at - 1, 0) : at + 1]) in self.search.graph.jumps

    def _is_off_route(self, body: Walker) -> bool:
        link = self.search.graph.points[self._route[max(self._next - 1, 0) : self._next + 1]].tolist()
        return math.dist(link[-1], (body.x, body.y, body.z)) > math.dist(link[0], link[-1]) + OFF_ROUTE

    def give_up_link(self) -> None:
        route, self._route = self._route, []
        self.failed_links += 1
        if len(route) == 1:
            raise NoWay
        if route:
            at = min(max(self._next, 1), len(route) - 1)
            self.search.graph.remove_link(route[at - 1], route[at])
