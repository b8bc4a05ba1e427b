"""Most paths only go round a stone. Those are searched afresh for each walker, which costs less than sharing.

One with a far goal searches for a leg: the way to a point a little nearer to it.
"""

import numpy as np

from brodilka.ai.movement.askers import fill_asker, route_build, take_way
from brodilka.ai.movement.waypoint import stop
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.movement import Route
from brodilka.core.arrays import Ints
from brodilka.core.compass import length
from brodilka.core.kernels import inlined, steady_kernel
from brodilka.core.tables import Table, columns, records, table
from brodilka.nav.budget import Budget
from brodilka.nav.passability import Build, two_way
from brodilka.nav.paths import NEAR
from brodilka.nav.search import DONE, NEEDS_MAP, Progress, Search, clear, empty_search
from brodilka.nav.spots import Grid, is_baked_round
from brodilka.nav.standing import KNEE, put_down
from brodilka.nav.walk_map import WalkMap
from brodilka.nav.ways import HAS_NO_WAY, HAS_WAY, UNDECIDED, Asker, answer

ROOM = 2**13  # visits
ERRAND_SPOTS, CHASE_SPOTS = 2500, 1000  # that a search may settle

# In metres.
LONGEST_ERRAND = 12.0
LEGS = (10.0, 11.5, 8.5, 13.0)  # the most level of these is taken
LONGEST_LEG, LEG_ENDS = 20.0, 2.0


class Queue:
    """How far a tick's requests have been worked through."""

    done: int
    passed_on: int  # those who need a shared search; their rows are moved to the front
    spots_left: int
    layer: int  # of the map that the next one needs


class ShortWays:
    def __init__(self) -> None:
        self._search, self._askers = empty_search(table(Progress, 1), ROOM), table(Asker, 1)
        self._queues = table(Queue, 1)
        self._queue = records(self._queues)[0]

    def find(self, crowd: Crowd, walk_map: WalkMap, rows: list[int], budget: Budget) -> list[int]:
        """Sends on their way those that it can. Returns those who need a shared search."""
        search, queue, waiting = self._search, self._queue, np.array(rows, np.int64)
        queue.done, queue.passed_on, queue.spots_left = 0, 0, budget.left
        while _work_through(crowd, walk_map.grid, waiting, self._queues, search, self._askers) == NEEDS_MAP:
            walk_map.prepare(queue.layer, columns(search.progress, "unbaked_x", 2))
        budget.left = queue.spots_left
        return waiting[: queue.passed_on].tolist()


@steady_kernel
def _work_through(
    crowd: Crowd, grid: Grid, rows: Ints, queues: Table[Queue], search: Search, askers: Table[Asker]
) -> int:
    queue, asker = queues[0], askers[0]
    while queue.done < len(rows):
        row = rows[queue.done]
        route, body = crowd.routes[row], crowd.bodies[row]
        if not route.has_goal and (route.goes_far or crowd.orders[row].has_order):
            shares = True
        elif queue.spots_left <= 0:  # a throng round one goal does better to share
            shares = not route.has_goal and length(route.goal_x - body.x, route.goal_z - body.z) <= NEAR
        else:
            build = _set_up(crowd, grid, row, search, asker)
            queue.layer, most_spots = build.layer, ERRAND_SPOTS if route.has_goal else CHASE_SPOTS
            if asker.status == UNDECIDED:
                return NEEDS_MAP
            if asker.status != HAS_NO_WAY:
                if answer(grid, search, build, askers, most_spots) == NEEDS_MAP:
                    return NEEDS_MAP
                take_way(crowd, row, asker)
            queue.spots_left -= search.progress[0].settled
            shares = asker.status != HAS_WAY and not route.has_goal
            if shares:
                route.goes_far = True
            elif asker.status != HAS_WAY:  # a stroll that finds no way is simply dropped
                stop(crowd, row)
        if shares:
            rows[queue.passed_on], queue.passed_on = row, queue.passed_on + 1
        queue.done += 1
    return DONE


@inlined
def _set_up(crowd: Crowd, grid: Grid, row: int, search: Search, asker: Asker) -> Build:
    """The asker is left UNDECIDED if the map is needed first, and with no way if it cannot stand there."""
    route, progress, build = crowd.routes[row], search.progress[0], route_build(crowd, row)
    clear(search)
    fill_asker(crowd, grid, row, asker)
    x, y, z = route.goal_x, route.goal_y, route.goal_z
    is_far = not route.has_goal and length(x - asker.x, z - asker.z) > NEAR
    goes_on = route.has_leg and length(route.leg_x - asker.x, route.leg_z - asker.z) > LEG_ENDS
    if is_far and goes_on:
        x, y, z = route.leg_x, route.leg_y, route.leg_z
    is_choosing = is_far and not goes_on
    progress.unbaked_x, progress.unbaked_z = (asker.x, asker.z) if is_choosing else (x, z)
    if not is_baked_round(grid, build.layer, progress.unbaked_x, progress.unbaked_z, LEGS[-1] * is_choosing):
        asker.status = UNDECIDED
        return build
    if is_far:
        build, asker.limit = two_way(build), LONGEST_LEG
    elif route.has_goal:
        asker.limit = LONGEST_ERRAND
    if is_choosing:
        x, y, z = _choose_leg(grid, build, route, asker.x, crowd.motions[row].floor_y, asker.z)
    progress.goal_x, floor, progress.goal_z, progress.goal, fits = put_down(grid, build, x, y, z)
    progress.toward_x, progress.toward_z = asker.x, asker.z
    is_there = fits and abs(floor - y) < KNEE
    route.has_leg = is_far and is_there
    if route.has_leg:
        route.leg_x, route.leg_y, route.leg_z = x, y, z
    if not is_there:
        asker.status = HAS_NO_WAY
    return build


@inlined
def _choose_leg(
    grid: Grid, build: Build, route: Route, x: float, y: float, z: float
) -> tuple[float, float, float]:
    east, north = route.goal_x - x, route.goal_z - z
    best, least = (x, -1e6, z), 1e30
    for ahead in LEGS:
        share = ahead / length(east, north)
        to_x, floor, to_z, _, fits = put_down(grid, build, x + east * share, y, z + north * share)
        if fits and abs(floor - y) < least - KNEE:
            best, least = (to_x, floor, to_z), abs(floor - y)
    return best
