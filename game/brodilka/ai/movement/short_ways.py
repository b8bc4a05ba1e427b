"""Most paths only go round a stone. Those are searched afresh for each walker, which costs less than sharing.

One with a far goal searches for a leg: the way to a point a little nearer to it.
"""

import numpy as np

from brodilka.ai.movement.askers import fill_asker, route_build, take_ways
from brodilka.ai.records.crowd import Crowd
from brodilka.ai.records.movement import Route
from brodilka.core.compass import length
from brodilka.core.kernels import inlined, steady_kernel
from brodilka.core.tables import Table, columns, records, table
from brodilka.nav.passability import Build, as_a_point, two_way
from brodilka.nav.paths import NEAR
from brodilka.nav.search import NEEDS_MAP, Progress, Search, clear, empty_search
from brodilka.nav.spots import Grid, is_baked_round
from brodilka.nav.standing import KNEE, put_down
from brodilka.nav.walk_map import WalkMap
from brodilka.nav.ways import HAS_NO_WAY, UNDECIDED, Asker, answer

ROOM = 2**13  # visits
ERRAND_SPOTS, CHASE_SPOTS = 2500, 1000  # that a search may settle

# In metres.
LONGEST_ERRAND = 12.0
LEGS = (10.0, 11.5, 8.5, 13.0)  # the most level of these is taken
LONGEST_LEG, LEG_ENDS = 20.0, 2.0


class ShortWays:
    def __init__(self) -> None:
        self._search, self._askers = empty_search(table(Progress, 1), ROOM), table(Asker, 1)
        self._progress, self._asker = records(self._search.progress)[0], records(self._askers)[0]
        self._rows = np.zeros(1, np.int64)

    def find(self, crowd: Crowd, walk_map: WalkMap, row: int, is_errand: bool) -> tuple[bool, int]:
        """Whether it is now on its way, and how many spots that took."""
        search, askers, most_spots = self._search, self._askers, ERRAND_SPOTS if is_errand else CHASE_SPOTS
        while True:
            build = _set_up(crowd, grid := walk_map.grid, row, search, askers)
            if self._asker.status == HAS_NO_WAY:
                return False, 0
            if (
                self._asker.status != UNDECIDED
                and answer(grid, search, build, askers, most_spots) != NEEDS_MAP
            ):
                self._rows[0] = row
                return take_ways(crowd, self._rows, askers) == 1, self._progress.settled
            walk_map.prepare(build.layer, columns(search.progress, "unbaked_x", 2))

    def load_kernels(self, crowd: Crowd, walk_map: WalkMap) -> None:
        nobody = table(Asker, 0)
        answer(walk_map.grid, self._search, _set_up(crowd, walk_map.grid, 0, self._search, nobody), nobody, 0)


@steady_kernel
def _set_up(crowd: Crowd, grid: Grid, row: int, search: Search, askers: Table[Asker]) -> Build:
    """The asker is left UNDECIDED if the map is needed first, and with no way if it cannot stand there."""
    if len(askers) == 0:
        return as_a_point(0, 0)
    route, asker, progress, build = crowd.routes[row], askers[0], search.progress[0], route_build(crowd, row)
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
