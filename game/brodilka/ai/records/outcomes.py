"""What a pass leaves to be settled in the order of the rows, since its chunks run in any order."""

from typing import NamedTuple

from brodilka.ai.records.turns import slots_for
from brodilka.core.tables import Table, table

ROWS_A_CHUNK = 512  # results depend on it, so it is the same for any threads


class Thought:
    checksum: float
    species: int  # -1 for the dead
    has_company: bool
    is_assailing: bool
    has_caught_fright: bool
    has_grown: bool
    has_drawn: bool  # candidates to walk to


class Strides:
    """Of one chunk of rows."""

    checksum: float
    attackers: int
    waiting: int  # how many of them have state rows left to play


class Waiter:
    row: int
    rows_left: int


class Outcomes(NamedTuple):
    thoughts: Table[Thought]  # one for each of this tick's thinkers
    strides: Table[Strides]
    waiters: Table[Waiter]  # each chunk's begin at its first row


def outcomes_for(count: int) -> Outcomes:
    thoughts, strides = table(Thought, slots_for(count)), table(Strides, count // ROWS_A_CHUNK + 1)
    return Outcomes(thoughts, strides, table(Waiter, count))
