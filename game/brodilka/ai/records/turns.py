"""Whose turn it is to think: a seventh of the crowd in each tick. Each of them has a slot in that tick.

The first rows take turns one by one, so that even a handful of creatures are spread over the ticks.
The rest take them in runs, since neighbouring rows come from memory much faster than scattered ones.
"""

from functools import lru_cache
from typing import Any

import numpy as np

from brodilka.core.arrays import Ints
from brodilka.core.clock import THINK_EVERY
from brodilka.core.kernels import inlined

RUN_SHIFT = 5
RUN = 2**RUN_SHIFT  # rows
SINGLE_SLOTS = 5 * RUN


@inlined
def slots_for(count: int) -> int:
    """In whole runs, so the last slots' rows may lie past the crowd's end."""
    return -(-count // (RUN * THINK_EVERY)) * RUN


@inlined
def thinker_in(slot: Any, tick: int) -> Any:
    shift = RUN_SHIFT * (slot >= SINGLE_SLOTS)
    return slot + ((slot >> shift) * (THINK_EVERY - 1) + tick % THINK_EVERY << shift)


@inlined
def slot_of(row: Any) -> Any:
    shift = RUN_SHIFT * (row >= SINGLE_SLOTS * THINK_EVERY)
    return ((row >> shift) // THINK_EVERY << shift) + (row & (1 << shift) - 1)


def thinkers(count: int, tick: int) -> Ints:
    return _thinkers(count, tick % THINK_EVERY).copy()


@lru_cache(maxsize=4 * THINK_EVERY)
def _thinkers(count: int, turn: int) -> Ints:
    rows = thinker_in(np.arange(slots_for(count)), turn)
    return rows[rows < count]


def ticks_to_turn(row: int, tick: int) -> int:
    return next(wait for wait in range(THINK_EVERY) if thinker_in(slot_of(row), tick + wait) == row)


@inlined
def is_due(row: int, tick: int, every: int) -> bool:
    """True in one of a creature's thoughts in each `every` ticks, and evenly over the crowd."""
    return (tick + slot_of(row) * THINK_EVERY) % every < THINK_EVERY
