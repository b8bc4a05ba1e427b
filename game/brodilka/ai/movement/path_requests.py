"""Answers thinkers' requests for a path. Short ones come first; the rest share a search by build and goal.

A tick searches only so many spots. Whoever is left walks on as it was, and asks again at its next thought.
"""

from collections import defaultdict
from itertools import islice
from typing import Any

import numpy as np

from brodilka.ai.movement.askers import fill_askers, route_build, take_ways
from brodilka.ai.movement.short_ways import ShortWays
from brodilka.ai.movement.waypoint import ARRIVED, stop
from brodilka.ai.population.creatures import Creatures
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.fields import LONG_AGO, NEVER, NOBODY
from brodilka.ai.records.foothold import build_for
from brodilka.core.arrays import Ints, Mask, Vector
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.core.kernels import steady_kernel
from brodilka.core.tables import Table, columns, layout
from brodilka.nav.budget import UNLIMITED, Budget
from brodilka.nav.ground import Ground
from brodilka.nav.passability import Build, build_of
from brodilka.nav.standing import footholds, spot_at
from brodilka.nav.ways import HAS_NO_WAY, HAS_WAY, NO_SQUARE, Asker

PATIENCE = 20  # seconds, beyond twice the walk and one for each who was sent, before an order is given up
SEARCHES_A_TICK, SEARCHES_ONCE_SPENT = 24, 4  # of the shared ones; fewer if the tick's spots run out
FEWEST_SPOTS, MOST_SPOTS = 800, 20_000  # in a tick; the first take about half a millisecond
SMALL_CROWD = 500  # past it, asking takes a growing share of the tick too
FREE_DRAWS = 500  # of candidates in a tick; each further one walks the map in place of a spot
SPOTS_A_WALKER = 500  # for those told at once of a change of doors; the rest find out at their next thought


def spots_for(count: int) -> int:
    """A small crowd's tick has time to spare, and a huge one's has more to ask."""
    spare = 2_000_000 // max(count, count**2 // SMALL_CROWD, 1)
    return max(min(spare, MOST_SPOTS), count // 20, FEWEST_SPOTS)


class Pathfinder:
    def __init__(self, creatures: Creatures, ground: Ground) -> None:
        self.budget, self._creatures, self._short_ways = Budget(), creatures, ShortWays()
        self._load_kernels(ground)

    def find_paths(self, ground: Ground, rows: list[int], tick: int, draws: int = 0) -> list[int]:
        """Send each one to the next point of its path. Returns those whose goal cannot be reached."""
        budget, spots = self.budget, spots_for(len(self._creatures))
        reserve = 0  # a change of doors may have begun this tick's spots, and had the reserve
        if budget.tick != tick or budget.left > spots:
            budget.tick, reserve = tick, spots // 4
            budget.left = max(spots - max(draws - FREE_DRAWS, 0), reserve)
        first = tick * 7_919 % max(len(rows), 1)  # so that nobody waits for ever
        rows = self._short_ways.find(
            self._creatures.crowd, ground.walk_map, rows[first:] + rows[:first], budget
        )
        budget.left = max(budget.left, reserve)
        lost = self._find_shared(ground, rows) if rows else []
        if (row := budget.waiting) != NOBODY and row not in rows:
            budget.waiting, budget.left = NOBODY, max(budget.left, reserve)
            if row < len(self._creatures) and self._creatures.alive[row]:
                route = self._creatures.rows.routes[row]
                lost += self._find_shared(ground, [row]) if route.is_routed and not route.has_goal else []
        return sorted(lost)

    def plan_again(self, ground: Ground, tick: int) -> list[int]:
        """After a door has changed. Returns those who know at once that their goal cannot be reached."""
        creatures = self._creatures
        routes, motions = creatures.crowd.routes, creatures.crowd.motions
        routes["baffled_at"] = LONG_AGO
        rows = np.flatnonzero(routes["is_routed"])
        rows = rows[creatures.alive[rows] & ~routes["has_goal"][rows] & (motions["pace"][rows] > 0)]
        routes["is_outdated"][rows] = True
        first = rows[: spots_for(len(creatures)) // SPOTS_A_WALKER].tolist()
        give_up(creatures, lost := self.find_paths(ground, first, tick), tick)
        return lost

    def give_order(self, ground: Ground, rows: list[int], point: Vector, tick: int) -> Mask:
        """Send creatures to a point. Returns which of them can get there; the others go on as they were."""
        creatures, sharing = self._creatures, defaultdict[Build, list[int]](list)
        for row in rows:
            if creatures.alive[row]:
                sharing[build_for(creatures.rows.traits[row])].append(row)
        orders, routes = creatures.crowd.orders, creatures.crowd.routes
        can_go = np.zeros(len(creatures), bool)
        for build, group in sharing.items():
            if end := ground.paths.end_of(point, build):
                askers = self._askers(ground, np.array(group, np.int64))
                askers["has_set_out"], askers["origin_half"] = False, NO_SQUARE
                self.budget.tick, self.budget.left = tick, UNLIMITED
                ground.paths.ask(end, build, askers, self.budget)
                columns(routes, "origin_x", 3)[group] = columns(askers, "origin_x", 3)
                can_go[group] = askers["status"] == HAS_WAY
                seconds = askers["cost"] / np.maximum(creatures.traits["walk_speed"][group], 0.01)
                until = tick + (2 * seconds + PATIENCE + len(rows)) * TICKS_PER_SECOND
                orders["order_until"][group] = np.minimum(until, NEVER)
                orders["order_x"][group], orders["order_y"][group], orders["order_z"][group] = end
        orders["has_order"][rows] = can_go[rows]
        orders["order_crowd"][can_go] = 1.3 * np.sqrt(np.square(creatures.radius[can_go]).sum()) + 2 * ARRIVED
        routes["is_routed"][can_go] = routes["has_goal"][can_go] = False
        creatures.crowd.motions["will_jump"][can_go] = False  # it could jump to where there is no way from
        routes["baffled_at"][can_go] = LONG_AGO
        return can_go[rows]

    def _find_shared(self, ground: Ground, rows: list[int]) -> list[int]:
        creatures, budget = self._creatures, self.budget
        keys = np.zeros((len(rows), 3 + len(Build._fields)))
        _list_wishes(creatures.crowd, np.array(rows, np.int64), keys.reshape(-1))
        sharing: dict[tuple[float, ...], list[int]] = defaultdict(list)
        for row, key in zip(rows, keys.tolist(), strict=True):
            sharing[tuple(key)].append(row)
        lost = []
        for asked, ((x, y, z, *build), group) in enumerate(islice(sharing.items(), SEARCHES_A_TICK)):
            if budget.left <= 0 and (
                asked >= SEARCHES_ONCE_SPENT or creatures.rows.routes[group[0]].is_outdated
            ):
                continue  # it is likely to need a new search, and even asking takes time
            askers = self._askers(ground, members := np.array(group, np.int64))
            ground.paths.ask((x, y, z), Build(*map(int, build)), askers, budget)
            take_ways(creatures.crowd, members, askers)
            for row, status in zip(group, askers["status"].tolist(), strict=True):
                if status == HAS_NO_WAY:
                    lost.append(row)
                    stop(creatures.rows, row)
                if status >= HAS_WAY and budget.waiting == row:
                    budget.waiting = NOBODY
                elif status < HAS_WAY and budget.waiting == NOBODY:
                    budget.waiting = row
        return lost

    def _askers(self, ground: Ground, rows: Ints) -> Table[Asker]:
        askers: Any = np.zeros(len(rows), layout(Asker))
        fill_askers(self._creatures.crowd, ground.walk_map.grid, rows, askers)
        return askers

    def _load_kernels(self, ground: Ground) -> None:
        """Ask for nobody's path, so that the first real search does not stall a tick on the compiler."""
        crowd, nobody, build = self._creatures.crowd, np.empty(0, np.int64), build_of(0, 0, 0, 0, 0)
        askers = self._askers(ground, nobody)
        _list_wishes(crowd, nobody, np.empty(0))
        footholds(ground.walk_map, build, np.empty((0, 3)))
        spot_at(ground.walk_map.grid, 0, 0.0, 0.0, 0.0)
        self._short_ways.find(crowd, ground.walk_map, [], Budget())
        ground.paths.load_kernels()
        take_ways(crowd, nobody, askers)


def give_up(creatures: Creatures, rows: list[int], tick: int) -> None:
    for row in rows:
        creatures.rows.routes[row].baffled_in = creatures.rows.decisions[row].activity
        creatures.rows.routes[row].baffled_at, creatures.rows.orders[row].has_order = tick, False


@steady_kernel
def _list_wishes(crowd: Crowd, rows: Ints, keys: np.ndarray) -> None:
    """Each one's goal and build, one after another."""
    at = 0
    for row in rows:
        route = crowd.routes[row]
        keys[at], keys[at + 1], keys[at + 2] = route.goal_x, route.goal_y, route.goal_z
        at += 3
        for value in route_build(crowd, row):
            keys[at] = value
            at += 1
