"""Searches kept for reuse: creatures of one build with one goal share a single search."""

from collections import OrderedDict, defaultdict
from collections.abc import Hashable
from copy import copy
from typing import Any
from zlib import crc32

import numpy as np

from brodilka.core.arrays import Vector
from brodilka.core.kernels import steady_kernel
from brodilka.core.tables import Table, columns, table
from brodilka.nav.budget import Budget
from brodilka.nav.passability import Build, as_a_point
from brodilka.nav.search import DONE, NEEDS_MAP, Progress, Search, empty_search, with_more_room
from brodilka.nav.spots import NOWHERE
from brodilka.nav.standing import foothold_under, spot_at
from brodilka.nav.walk_map import WalkMap
from brodilka.nav.ways import HAS_NO_WAY, HAS_WAY, NO_SQUARE, UNDECIDED, Asker, answer

FIRST_ROOM = 2**10  # visits
SHORT_ROOM, LONG_ROOM = 2**20, 2**23  # kept: 50 MB, and 400 MB
LONG_SEARCH = 2**15
MOST_ENDS = 256
FIRST_SPOTS, PEN_SPOTS = 20_000, 600  # that are first searched from the goal, and round a far walker
NEAR = 24.0  # metres; all those this near a goal share one search
FEW = 8  # farther ones have a search each, unless more than these set out together
ANY_LENGTH = 1e9  # metres

_answer = steady_kernel(answer)

Square = tuple[float, float, float]  # its middle, and half its side
EVERYWHERE: Square = (0.0, 0.0, ANY_LENGTH)


class Shelf:
    """Searches, of which the longest unused are dropped beyond a number of visits."""

    def __init__(self, room: int) -> None:
        self._searches: OrderedDict[Hashable, Search] = OrderedDict()
        self._room_left = room

    def take(self, key: Hashable) -> Search | None:
        search = self._searches.pop(key, None)
        self._room_left += len(search.visits) if search else 0
        return search

    def put(self, key: Hashable, search: Search) -> None:
        self._room_left -= len(search.visits)
        while self._searches and self._room_left < 0:
            self.take(next(iter(self._searches)))
        self._searches[key] = search


class Paths:
    def __init__(self, walk_map: WalkMap) -> None:
        self._map = walk_map
        # Apart, so that a stream of chases cannot push out a long search that is dear to repeat.
        self._short, self._long = Shelf(SHORT_ROOM), Shelf(LONG_ROOM)
        self._ends: dict[tuple[Vector, Build, bytes], Vector | None] = {}
        self.started = 0  # searches begun so far

    def on(self, walk_map: WalkMap) -> "Paths":
        """The same searches, for the same tiles under another world's doors."""
        twin = copy(self)
        twin._map = walk_map
        return twin

    def load_kernels(self) -> None:
        _answer(self._map.grid, empty_search(table(Progress, 1), 2), as_a_point(0, 0), table(Asker, 0), 0)

    def end_of(self, goal: Vector, build: Build) -> Vector | None:
        """Where a path to the goal ends, or None if there is nowhere to stand near it."""
        if (key := (goal, build, self._map.leaves.key)) not in self._ends:
            if len(self._ends) == MOST_ENDS:
                del self._ends[next(iter(self._ends))]
            self._ends[key] = foothold_under(self._map, build, goal)
        return self._ends[key]

    def ask(self, goal: Vector, build: Build, askers: Table[Asker], budget: Budget | None = None) -> None:
        """Settle whether each asker has a way, and fill in its next point, as far as the budget goes."""
        if not (end := self.end_of(goal, build)):
            askers["status"] = HAS_NO_WAY
            return
        budget = budget or Budget()
        sharing: dict[Square, list[int]] = defaultdict(list)
        for index, (x, z, half) in enumerate(_choose_squares(end, askers)):
            sharing[EVERYWHERE if half == NO_SQUARE else (x, z, half)].append(index)
        for square, members in sharing.items():
            group = askers if len(sharing) == 1 else askers[np.array(members)]
            if square[2] == 0 and self._account(end, build, square, False) not in budget.paid:
                self._find_shut_in(end, build, group, budget, PEN_SPOTS, resumes=False)
            self._decide(end, build, square, group, budget)
            if group is not askers:
                askers[members] = group

    def _decide(
        self, end: Vector, build: Build, toward: Square, askers: Table[Asker], budget: Budget
    ) -> None:
        """Search from both ends in turn, since either may be shut in a small part of a huge level."""
        more = FIRST_SPOTS
        while True:
            self._search(end, build, toward, False, askers, budget, min(more, budget.left * 3 // 5))
            if min(askers["status"].tolist()) >= HAS_WAY:
                return
            self._find_shut_in(end, build, askers, budget, more // 4, resumes=True)
            if budget.left < PEN_SPOTS:
                return
            more *= 2

    def _find_shut_in(
        self, end: Vector, build: Build, askers: Table[Asker], budget: Budget, more: int, *, resumes: bool
    ) -> None:
        """Walkers come and go, so a flood that `resumes` goes on from where the last for this goal began."""
        may_be_shut_in = ~askers["has_set_out"] | bool(self._map.leaves.doors)
        left = np.flatnonzero((askers["status"] < HAS_WAY) & may_be_shut_in)
        floods, goal = budget.floods if resumes else {}, self._account(end, build)
        if budget.left <= 0 and goal not in floods:
            return
        while len(left):
            others: Any = askers[np.append(left, left[0])]
            others["spot"][-1], others["limit"] = self._spot_at(end, build), ANY_LENGTH
            others["status"] = UNDECIDED
            if is_own := goal not in floods:
                floods[goal] = tuple(self._map.table.centres(others["spot"][:1])[0].tolist())
            self._search(floods[goal], build, EVERYWHERE, True, others, budget, more)
            if others["status"][-1] == HAS_WAY:
                del floods[goal]
            if others["status"][-1] != HAS_NO_WAY:
                return  # the search from the goal has to go on for this one anyway
            is_within = others["status"][:-1] == HAS_WAY
            askers["status"][left[is_within]] = HAS_NO_WAY
            if len(left := left[is_own:][~is_within[is_own:]]):
                del floods[goal]

    def _search(
        self,
        end: Vector,
        build: Build,
        toward: Square,
        is_flood: bool,
        askers: Table[Asker],
        budget: Budget,
        more: int,
    ) -> None:
        key = (end, build, toward, is_flood, self._map.leaves.key)
        account = self._account(end, build, toward, is_flood)
        if not (search := self._short.take(key) or self._long.take(key)):
            self.started += 1
            if (spot := self._spot_at(end, build)) == NOWHERE:  # a flood that was begun before a save
                self._map.prepare(build.layer, end[::2], 0)
                spot = self._spot_at(end, build)
            progress = table(Progress, 1)
            progress[0] = (spot, end[0], end[2], is_flood, *toward, 0, 0, 0, 0, 0, 0)
            search = empty_search(progress, FIRST_ROOM)
        askers["searched"], most_spots = 0, budget.allowed(account, more)
        while (need := _answer(self._map.grid, search, build, askers, most_spots)) != DONE:
            if need == NEEDS_MAP:
                self._map.prepare(build.layer, columns(search.progress, "unbaked_x", 2))
            else:
                search = with_more_room(search)
        budget.charge(account, max(askers["searched"].tolist()))
        (self._short if len(search.visits) <= LONG_SEARCH else self._long).put(key, search)

    def _account(self, *numbers: Hashable) -> str:
        """The hash of numbers is the same in every process. That of bytes is not."""
        return hex(hash((*numbers, crc32(self._map.leaves.key))))

    def _spot_at(self, point: Vector, build: Build) -> int:
        return spot_at(self._map.grid, build.layer, *point)


def _choose_squares(end: Vector, askers: Table[Asker]) -> list[Square]:
    """A search that heads for a far walker covers a strip of the level, and not all of it."""
    x, z, half = askers["origin_x"], askers["origin_z"], askers["origin_half"]
    if NO_SQUARE in half.tolist():
        is_new = half == NO_SQUARE
        is_far = is_new & (np.hypot(askers["x"] - end[0], askers["z"] - end[2]) > NEAR)
        if (count := np.count_nonzero(is_far)) > FEW:
            places = columns(askers, "x", 2)[is_new]
            low, high = places.min(axis=0), places.max(axis=0)
            (x[is_new], z[is_new]), half[is_new] = (low + high) / 2, (high - low).max() / 2
        elif count:
            x[is_far], z[is_far], half[is_far] = askers["x"][is_far], askers["z"][is_far], 0
    return list(zip(x.tolist(), z.tolist(), half.tolist(), strict=True))
