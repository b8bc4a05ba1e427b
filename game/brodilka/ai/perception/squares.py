"""Creatures grouped by species on a coarse grid, for sight and hearing beyond the nearest few metres."""

import math
from typing import NamedTuple

import numpy as np

from brodilka.ai.perception.nearest import keep_nearest
from brodilka.ai.records.body import Body
from brodilka.ai.records.glance import MOST_FOUND, Glance
from brodilka.core.kernels import inlined, inner
from brodilka.core.tables import Table, table

SIDE = 6.0  # metres
MOST_READ = 40  # from one square, so that a heap costs no more than a herd
END = -1


class Square:
    """Those of one group within one square."""

    slot: int
    group: int
    column: int
    strip: int
    first: int  # entry
    count: int
    calm: int
    sum_x: float
    sum_z: float
    worst: float  # of their opinions
    best: float


class Group:
    first: int  # entry
    count: int


class Entry:
    row: int
    next_in_square: int
    next_in_group: int


class Squares(NamedTuple):
    slots: np.ndarray  # a hash table of the squares' numbers
    squares: Table[Square]  # close together, to stay in the processor's cache; the first is empty
    groups: Table[Group]  # each species, then the noisy, then bodies
    entries: Table[Entry]
    counters: np.ndarray  # the squares, and the entries, that are used


def squares_for(creatures: int, species: int) -> Squares:
    slots, squares = np.zeros(1 << (3 * creatures).bit_length(), np.int32), table(Square, 2 * creatures + 1)
    return Squares(
        slots, squares, table(Group, species + 2), table(Entry, 2 * creatures), np.zeros(2, np.int64)
    )


@inlined
def noisy_group(squares: Squares) -> int:
    return len(squares.groups) - 2


@inlined
def body_group(squares: Squares) -> int:
    return len(squares.groups) - 1


@inlined
def clear(squares: Squares) -> None:
    for number in range(1, squares.counters[0] + 1):
        squares.slots[squares.squares[number].slot] = 0
    squares.counters[0] = squares.counters[1] = 0
    for group in range(len(squares.groups)):
        squares.groups[group].first, squares.groups[group].count = END, 0


@inlined
def _index(coordinate: float) -> int:
    return math.floor(coordinate * (1 / SIDE))


@inlined
def _slot(squares: Squares, group: int, column: int, strip: int) -> int:
    """Of that square, or the empty one that it would take."""
    mask = len(squares.slots) - 1
    slot = (column + (strip + group * 7_919) * 2_654_435_761) & mask  # a strip's squares lie side by side
    while squares.slots[slot] != 0:
        square = squares.squares[squares.slots[slot]]
        if square.column == column and square.strip == strip and square.group == group:
            break
        slot = (slot + 40_503) & mask
    return slot


@inlined
def _square(squares: Squares, group: int, column: int, strip: int) -> Square:
    return squares.squares[squares.slots[_slot(squares, group, column, strip)]]


@inlined
def enter(squares: Squares, group: int, row: int, body: Body) -> None:
    column, strip, at = _index(body.x), _index(body.z), squares.counters[1]
    slot = _slot(squares, group, column, strip)
    is_new = squares.slots[slot] == 0
    if is_new:
        squares.slots[slot] = squares.counters[0] = squares.counters[0] + 1
    square, members, entry = squares.squares[squares.slots[slot]], squares.groups[group], squares.entries[at]
    if is_new:
        square.slot, square.group, square.column, square.strip = slot, group, column, strip
        square.first, square.count, square.calm = END, 0, 0
        square.sum_x = square.sum_z = square.worst = square.best = 0.0
    entry.row, entry.next_in_square, entry.next_in_group = row, square.first, members.first
    square.first = members.first = at
    squares.counters[1], members.count, square.count = at + 1, members.count + 1, square.count + 1
    square.calm += body.alarm == 0
    square.sum_x, square.sum_z = square.sum_x + body.x, square.sum_z + body.z
    square.worst, square.best = min(square.worst, body.opinion), max(square.best, body.opinion)


@inner
def survey(squares: Squares, body: Body, reach: float) -> tuple[int, int, float, float, float, float]:
    """Of its kin in the squares within reach, itself included.

    Their number, how many are calm, the sums of the offsets to them, and their worst and best opinions.
    """
    count, calm, sum_x, sum_z, worst, best = 0, 0, 0.0, 0.0, 0.0, 0.0
    for strip in range(_index(body.z - reach), _index(body.z + reach) + 1):
        for column in range(_index(body.x - reach), _index(body.x + reach) + 1):
            square = _square(squares, body.species, column, strip)
            count, calm = count + square.count, calm + square.calm
            sum_x, sum_z = sum_x + square.sum_x, sum_z + square.sum_z
            worst, best = min(worst, square.worst), max(best, square.best)
    return count, calm, sum_x - count * body.x, sum_z - count * body.z, worst, best


@inner
def find(squares: Squares, bodies: Table[Body], group: int, row: int, reach: float, glance: Glance) -> int:
    """Puts the nearest others of a group within reach in `glance.found`, and returns how many."""
    body, found, rings = bodies[row], 0, int(reach / SIDE) + 1
    if squares.groups[group].count <= 2 * rings * rings + MOST_FOUND:
        at = squares.groups[group].first
        while at != END:
            found = _offer(bodies, row, squares.entries[at].row, reach, glance, found)
            at = squares.entries[at].next_in_group
        return found
    own_column, own_strip = _index(body.x), _index(body.z)
    for ring in range(rings + 1):
        if found == MOST_FOUND and ring > 1:
            break
        for strip in range(own_strip - ring, own_strip + ring + 1):
            step = 1 if abs(strip - own_strip) == ring else 2 * ring
            north = max(abs((strip + 0.5) * SIDE - body.z) - SIDE / 2, 0.0)
            for column in range(own_column - ring, own_column + ring + 1, step):
                east = max(abs((column + 0.5) * SIDE - body.x) - SIDE / 2, 0.0)
                if east * east + north * north > reach * reach + 1e-6:
                    continue
                square = _square(squares, group, column, strip)
                at = square.first
                for _ in range(min(square.count, MOST_READ)):
                    found = _offer(bodies, row, squares.entries[at].row, reach, glance, found)
                    at = squares.entries[at].next_in_square
    return found


@inlined
def _offer(bodies: Table[Body], row: int, other: int, reach: float, glance: Glance, found: int) -> int:
    east = bodies[other].x - bodies[row].x
    up = bodies[other].y - bodies[row].y
    north = bodies[other].z - bodies[row].z
    squared = east * east + up * up + north * north
    if squared > reach * reach or other == row:
        return found
    return keep_nearest(glance.found, glance.found_squared, found, other, squared)
