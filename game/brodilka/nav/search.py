"""The search over the walk map: outward from a goal, and resumable so that many can share it.

It settles spots in the same order however often it is stopped, so no answer depends on who asked before.
"""

from typing import NamedTuple

import numpy as np

from brodilka.core.compass import length
from brodilka.core.kernels import inlined, inner
from brodilka.core.prefetch import hint, prefetch
from brodilka.core.tables import Table, enlarged, table
from brodilka.nav.links import MOST_LINKS, Link, links_of, longest_jump
from brodilka.nav.passability import Build
from brodilka.nav.spots import UNITS, Grid, Spot, centre_of, highest_spot, is_baked_round

# In metres.
JUMP_COST = 1.5  # the detour that is worth taking to avoid a jump
WALL_COST = 0.03  # for each metre; a way that is otherwise as short keeps a little off the wall
BY_A_WALL, NEAR_A_WALL = 0.13, 0.5  # of room to spare

STRETCH = 8  # spots of open ground that are measured as one straight line
LOOK_AHEAD = 64  # spots along the path that a straight walk may cut across

DONE, NEEDS_ROOM, NEEDS_MAP = range(3)


class Visit:
    spot: int
    toward: int  # the visit that is next on the way to the goal
    anchor: int  # the visit at which the straight stretch that it is on ends
    rank: int  # 1 for the goal, 2 for the spot settled next, and 0 until settled
    stretch: int  # how much of that stretch is used up
    is_jump: bool  # to the next
    cost: float


class Frontier:
    priority: float
    visit: int


class Progress:
    goal: int
    goal_x: float
    goal_z: float
    is_flood: bool  # then it finds where the body can go from the goal, not where it can come from
    toward_x: float  # the middle of a square that it heads for
    toward_z: float
    toward_half: float
    visited: int
    hashed: int
    settled: int
    queued: int
    unbaked_x: float  # where it needs the map
    unbaked_z: float


class Search(NamedTuple):
    progress: Table[Progress]
    visits: Table[Visit]  # from 1, as they were made
    slots: np.ndarray  # a hash table of those, since most searches touch a tiny part of the map
    heap: Table[Frontier]
    links: Table[Link]  # these two are only room to work in
    chain: np.ndarray


def empty_search(progress: Table[Progress], room: int) -> Search:
    """`room` is for that many visits, and is a power of two."""
    slots, chain = np.zeros(2 * room, np.int32), np.zeros(LOOK_AHEAD + 1, np.int32)
    return Search(
        progress, table(Visit, room), slots, table(Frontier, room // 2), table(Link, MOST_LINKS), chain
    )


def with_more_room(search: Search) -> Search:
    visits, heap = (enlarged(rows, 2 * len(rows)) for rows in (search.visits, search.heap))
    search.progress["hashed"] = 0
    return search._replace(visits=visits, heap=heap, slots=np.zeros(2 * len(search.slots), np.int32))


@inlined
def clear(search: Search) -> None:
    progress = search.progress[0]
    for visit in range(progress.visited, 0, -1):  # last first, or a later one's slot could not be found
        search.slots[_slot_of(search, search.visits[visit].spot)] = 0
        search.visits[visit].rank = search.visits[visit].stretch = 0
    search.visits[1].cost, search.visits[1].is_jump = 0.0, False
    progress.visited = progress.hashed = progress.settled = progress.queued = 0


@inlined
def _first_slot(search: Search, spot: int) -> int:
    return (spot + (spot >> 4) * 40496) & len(search.slots) - 1  # runs of neighbours stay together in memory


@inlined
def _slot_of(search: Search, spot: int) -> int:
    """The spot's slot, or the empty one where it belongs."""
    slot, mask = _first_slot(search, spot), len(search.slots) - 1
    while search.slots[slot] != 0 and search.visits[search.slots[slot]].spot != spot:
        slot = (slot + 17) & mask
    return slot


@inlined
def visit_of(search: Search, spot: int) -> int:
    """0, which is never settled, if there is none."""
    return search.slots[_slot_of(search, spot)]


@inlined
def place_of(grid: Grid, progress: Progress, spot: int) -> tuple[float, float]:
    return (progress.goal_x, progress.goal_z) if spot == progress.goal else centre_of(grid.spots[spot])


@inner
def search_for(grid: Grid, search: Search, build: Build, spot: int, most_spots: int, limit: float) -> int:
    """Go on until a spot is settled, or nothing is left within the limits. Says what else it needs."""
    progress, visits = search.progress[0], search.visits
    if progress.visited == 0:
        visits[1].spot, visits[1].toward, visits[1].anchor, progress.visited = progress.goal, 1, 1, 1
        _push(search.heap, progress, 1, 0.0)
    while progress.hashed < progress.visited:
        progress.hashed += 1
        search.slots[_slot_of(search, visits[progress.hashed].spot)] = progress.hashed
    if visits[visit_of(search, spot)].rank > 0:
        return DONE
    while progress.queued > 0 and progress.settled < most_spots and search.heap[0].priority <= limit:
        number = search.heap[0].visit
        if visits[number].rank > 0:
            _pop(search.heap, progress)
            continue
        here = grid.spots[visits[number].spot]
        x, z = centre_of(here)
        if not is_baked_round(grid, build.layer, x, z, max(here.size / UNITS, longest_jump(build))):
            progress.unbaked_x, progress.unbaked_z = x, z
            return NEEDS_MAP
        if progress.visited + MOST_LINKS >= len(visits) or progress.queued + MOST_LINKS > len(search.heap):
            return NEEDS_ROOM
        _pop(search.heap, progress)
        _fetch_ahead(grid, search, build.layer, here)
        _settle(grid, search, build, number)
        if visits[number].spot == spot:
            break
    return DONE


@hint
def _fetch_ahead(grid: Grid, search: Search, layer: int, here: Spot) -> None:
    """A search that is resumed finds its frontier out of the cache, after a tick's passes over the crowd."""
    for east, north in ((here.size + 0, 0), (0, here.size + 0), (-1, 0), (0, -1)):
        beside = highest_spot(grid, layer, here.x + east, here.z + north)
        prefetch(grid.spots, beside)
        prefetch(search.slots, _first_slot(search, beside))
    following = search.visits[search.heap[0].visit]
    for spot in range(following.spot - 1, following.spot + 2):
        prefetch(grid.spots, spot)
    prefetch(search.slots, _first_slot(search, following.spot))
    prefetch(search.visits, following.anchor)
    prefetch(search.visits, search.heap[1].visit)
    prefetch(search.visits, search.heap[2].visit)


@inlined
def _settle(grid: Grid, search: Search, build: Build, number: int) -> None:
    """Steps along the axes overstate a slanting walk by up to 41%, so costs follow straight stretches."""
    progress, visit = search.progress[0], search.visits[number]
    progress.settled += 1
    visit.rank = progress.settled
    here = grid.spots[visit.spot]
    x, z = place_of(grid, progress, visit.spot)
    anchor_x, anchor_z = place_of(grid, progress, search.visits[visit.anchor].spot)
    so_far, spare = length(x - anchor_x, z - anchor_z), (here.clearance[build.band] - build.radius) / 1000
    # A long stretch of large columns could cut a corner.
    used = 3 if spare < NEAR_A_WALL and here.size > 2 else 1
    for index in range(links_of(grid, visit.spot, build, not progress.is_flood, search.links)):
        link = search.links[index]
        slot = _slot_of(search, link.spot)
        is_new = search.slots[slot] == 0
        if is_new:
            search.slots[slot] = progress.visited = progress.hashed = progress.visited + 1
        beyond = search.slots[slot]
        other = search.visits[beyond]
        if other.rank > 0:
            continue
        to_x, to_z = centre_of(grid.spots[link.spot])
        headway = (to_z - z) * (z - anchor_z) if link.side & 1 else (to_x - x) * (x - anchor_x)
        if link.is_jump:
            anchor, stretch, step = beyond, 0, length(to_x - x, to_z - z) + JUMP_COST
        elif headway < 0 or visit.stretch >= STRETCH:
            anchor, stretch, step = number, used, length(to_x - x, to_z - z)
        else:
            anchor, stretch = visit.anchor, visit.stretch + used
            step = max(length(to_x - anchor_x, to_z - anchor_z) - so_far, 1e-3)
        cost = visit.cost + step * (1 + WALL_COST if spare < BY_A_WALL else 1.0)
        if not is_new and other.cost <= cost + 1e-9:
            continue
        other.spot, other.toward, other.is_jump = link.spot, number, link.is_jump
        other.anchor, other.stretch, other.cost = anchor, stretch, cost
        east = max(abs(to_x - progress.toward_x) - progress.toward_half, 0.0)
        north = max(abs(to_z - progress.toward_z) - progress.toward_half, 0.0)
        _push(search.heap, progress, beyond, cost + length(east, north))


@inner
def _push(heap: Table[Frontier], progress: Progress, visit: int, priority: float) -> None:
    hole = progress.queued
    progress.queued += 1
    while hole > 0 and heap[(hole - 1) // 2].priority > priority:
        heap[hole] = heap[(hole - 1) // 2]
        hole = (hole - 1) // 2
    heap[hole].visit, heap[hole].priority = visit, priority


@inner
def _pop(heap: Table[Frontier], progress: Progress) -> None:
    progress.queued -= 1
    last, hole, child = progress.queued, 0, 1
    while child < last:
        if child + 1 < last and heap[child + 1].priority < heap[child].priority:
            child += 1
        if heap[child].priority >= heap[last].priority:
            break
        heap[hole] = heap[child]
        hole, child = child, 2 * child + 1
    heap[hole] = heap[last]
