"""Dijkstra's search over the walk map, outward from a goal, and resumable so that many can share it."""

import math
from typing import NamedTuple

from brodilka.core.kernels import inlined, inner, kernel
from brodilka.core.tables import Table
from brodilka.nav.spots import (
    CELL,
    GOOD,
    NOWHERE,
    READY,
    STRIDE_OVER,
    Build,
    Grid,
    centre_of,
    corner_to,
    crossing,
    tile_of,
    trace,
)

HOP_COST = 2.0  # metres of walking that a hop is worth
WALL_COST = 0.3  # metres; keeps paths off walls and brinks where there is room
LOOK_AHEAD = 8  # spots along the path that a straight line may cut across

DONE, NEEDS_ROOM, NEEDS_MAP = range(3)


class Visit:
    spot: int
    toward: int  # the next spot on the way to the goal
    rank: int  # 1 for the goal, 2 for the spot settled next, and 0 until settled
    cost: float


class Frontier:
    cost: float
    spot: int


class Progress:
    goal: int
    visited: int
    settled: int
    queued: int
    max_jump: float
    max_drop: float
    height: float
    radius: float


class Search(NamedTuple):
    progress: Table[Progress]
    visits: Table[Visit]  # a hash table, since most searches touch a tiny part of the map
    heap: Table[Frontier]


class Asker:
    spot: int
    x: float
    z: float
    limit: int  # spots that may be searched on its behalf
    is_stuck: bool  # then it is led one spot at a time
    has_way: bool
    cost: float  # metres, about
    way_x: float
    way_z: float


@kernel
def answer(grid: Grid, search: Search, askers: Table[Asker]) -> int:
    """Give each asker a point to walk straight to. If not DONE, supply what is needed and call again."""
    progress = search.progress[0]
    if progress.visited == 0:
        _offer(search, progress.goal, progress.goal, 0.0)
    for index in range(len(askers)):
        asker = askers[index]
        while _visit(search, asker.spot).rank == 0 and progress.queued > 0 and progress.settled < asker.limit:
            spot = grid.spots[search.heap[0].spot]
            if tile_of(grid, spot.column_x, spot.column_z).stage < READY:
                return NEEDS_MAP
            if 5 * progress.visited + 40 > 3 * len(search.visits) or progress.queued + 8 > len(search.heap):
                return NEEDS_ROOM
            _settle_next(grid, search)
        asker.has_way = 0 < _visit(search, asker.spot).rank <= asker.limit
        if asker.has_way:
            asker.cost = _visit(search, asker.spot).cost
            asker.way_x, asker.way_z = centre_of(
                grid, grid.spots[_farthest_in_line(grid, search, asker, progress)]
            )
    return DONE


@inlined
def _visit(search: Search, spot: int) -> Visit:
    """The spot's entry, or the empty one where it belongs."""
    mask = len(search.visits) - 1
    slot = (spot + (spot >> 4) * 40496) & mask  # runs of neighbours stay together in memory
    while search.visits[slot].spot != spot and search.visits[slot].spot != NOWHERE:
        slot = (slot + 17) & mask
    return search.visits[slot]


@inner
def _settle_next(grid: Grid, search: Search) -> None:
    progress, spots = search.progress[0], grid.spots
    spot = _pop(search.heap, progress)
    visit, here = _visit(search, spot), spots[spot]
    if visit.rank > 0:
        return
    progress.settled += 1
    visit.rank = progress.settled
    is_open = here.open_height > progress.height
    cost = visit.cost + (0.0 if is_open else WALL_COST)
    for side in range(4):
        beside = here.links[side]
        if spots[beside].links[side ^ 2] == spot and (
            is_open or crossing(spots, beside, side ^ 2, progress) == GOOD
        ):
            _offer(search, beside, spot, cost + (HOP_COST if abs(here.ledges[side]) > STRIDE_OVER else CELL))
        corner = spots[beside].links[(side + 1) % 4] if is_open else corner_to(spots, spot, side, progress)
        if corner != NOWHERE and (is_open or corner_to(spots, corner, side ^ 2, progress) == spot):
            _offer(search, corner, spot, cost + CELL * math.sqrt(2))


@inlined
def _offer(search: Search, spot: int, toward: int, cost: float) -> None:
    progress, visit = search.progress[0], _visit(search, spot)
    if visit.spot == NOWHERE:
        progress.visited += 1
    elif visit.cost <= cost:
        return
    visit.spot, visit.toward, visit.cost = spot, toward, cost
    _push(search.heap, progress, spot, cost)


@inner
def _push(heap: Table[Frontier], progress: Progress, spot: int, cost: float) -> None:
    hole = progress.queued
    progress.queued += 1
    while hole > 0 and heap[(hole - 1) // 2].cost > cost:
        heap[hole] = heap[(hole - 1) // 2]
        hole = (hole - 1) // 2
    heap[hole].spot, heap[hole].cost = spot, cost


@inner
def _pop(heap: Table[Frontier], progress: Progress) -> int:
    cheapest = heap[0].spot
    progress.queued -= 1
    last, hole, child = progress.queued, 0, 1
    while child < last:
        if child + 1 < last and heap[child + 1].cost < heap[child].cost:
            child += 1
        if heap[child].cost >= heap[last].cost:
            break
        heap[hole] = heap[child]
        hole, child = child, 2 * child + 1
    heap[hole] = heap[last]
    return cheapest


@inner
def _farthest_in_line(grid: Grid, search: Search, asker: Asker, build: Build) -> int:
    best = spot = _visit(search, asker.spot).toward
    start = grid.spots[asker.spot]
    for _ in range(0 if asker.is_stuck else LOOK_AHEAD):
        spot = _visit(search, spot).toward
        ahead = grid.spots[spot]
        if max(abs(ahead.column_x - start.column_x), abs(ahead.column_z - start.column_z)) > LOOK_AHEAD:
            break
        x, z = centre_of(grid, ahead)
        verdict, reached = trace(grid, asker.spot, asker.x, asker.z, x, z, build)
        if verdict != GOOD or reached != spot:
            break
        best = spot
    return best
