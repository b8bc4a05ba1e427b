"""Searches kept for reuse: creatures of one build with one goal share a single search."""

from collections import OrderedDict
from typing import NamedTuple

import numpy as np

from brodilka.core.arrays import Floats, Vector
from brodilka.core.tables import Table, records, table
from brodilka.nav.search import DONE, NEEDS_MAP, Asker, Frontier, Progress, Search, Visit, answer
from brodilka.nav.spots import GOOD, NOWHERE, column_of, fits, spot_near
from brodilka.nav.walk_map import WalkMap

FIRST_SLOTS = 2**15  # at most; a search that outgrows its slots starts again with four times as many
SHORT_SLOTS, LONG_SLOTS = 2**20, 2**23  # kept: 28 MB, and 224 MB


class Physique(NamedTuple):
    max_jump: float
    max_drop: float
    height: float
    radius: float


def empty_search(goal_spot: int, physique: Physique, slots: int) -> Search:
    search = Search(table(Progress, 1), table(Visit, slots), table(Frontier, slots // 4))
    search.progress[0] = (goal_spot, 0, 0, 0, *physique)
    return search


class Shelf:
    """Searches, of which the longest unused are dropped beyond a number of slots."""

    def __init__(self, most_slots: int) -> None:
        self._searches: OrderedDict[tuple[Vector, Physique], Search] = OrderedDict()
        self._slots_left = most_slots

    def take(self, key: tuple[Vector, Physique]) -> Search | None:
        search = self._searches.pop(key, None)
        self._slots_left += len(search.visits) if search else 0
        return search

    def put(self, key: tuple[Vector, Physique], search: Search) -> None:
        self._slots_left -= len(search.visits)
        while self._searches and self._slots_left < 0:
            self.take(next(iter(self._searches)))
        self._searches[key] = search


class Paths:
    def __init__(self, walk_map: WalkMap) -> None:
        self._map = walk_map
        # Apart, so that a stream of chases cannot push out a long search that is dear to repeat.
        self._short, self._long = Shelf(SHORT_SLOTS), Shelf(LONG_SLOTS)
        self.started = 0  # searches begun so far

    def ask(self, goal: Vector, physique: Physique, askers: Table[Asker]) -> None:
        """Fill in each asker's next point."""
        limit = int(askers["limit"].max())
        shelf = self._short if limit < FIRST_SLOTS else self._long
        if not (search := shelf.take((goal, physique))):
            self.started += 1
            search = empty_search(
                self._spot_for(goal, physique), physique, min(2 << limit.bit_length(), FIRST_SLOTS)
            )
        goal_spot = records(search.progress)[0].goal
        while goal_spot != NOWHERE and (need := answer(self._map.grid, search, askers)) != DONE:
            if need == NEEDS_MAP:
                self._map.prepare(self._map.table.points(search.heap["spot"][:1]))
            else:
                search = empty_search(goal_spot, physique, len(search.visits) * 4)
        shelf.put((goal, physique), search)

    def end_of(self, goal: Vector, physique: Physique) -> Vector | None:
        """Where a path to the goal ends, or None if there is nowhere to stand near it."""
        spot = self._spot_for(goal, physique)
        x, y, z = self._map.table.points(np.array([spot]))[0].tolist()
        return None if spot == NOWHERE else (x, y, z)

    def _spot_for(self, goal: Vector, physique: Physique) -> int:
        point: Floats = np.array(goal)
        self._map.prepare(point[None])
        grid = records(self._map.grid)
        under = spot_near(grid, *column_of(grid, goal[0], goal[2]), goal[1])
        if (
            grid.spots[under].kind == GOOD
            and fits(grid.spots[under], physique)
            and abs(grid.spots[under].y - goal[1]) < 1
        ):
            return under
        return next(
            (spot for spot in self._map.spots_round(point).tolist() if fits(grid.spots[spot], physique)),
            NOWHERE,
        )
