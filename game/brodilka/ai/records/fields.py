"""The kinds of field that creatures' records share, and the numbers that stand for nobody and never."""

from typing import Any

from brodilka.content.level.objects import MAX_COORDINATE
from brodilka.core.fields import field

NOBODY, PLAYER, FLAMES = -1, -2, -3  # where a creature's row could stand
NEVER = 2**31 - 1  # a tick
LONG_AGO = -(2**30)
FARTHEST = 4 * MAX_COORDINATE  # metres


def coordinate(about: str = "") -> Any:
    return field(about, "m", within=(-FARTHEST, FARTHEST))


def tick(about: str = "", default: int = 0) -> Any:
    return field(about, "tick", default, (LONG_AGO, NEVER))


def share(about: str = "", default: float = 0) -> Any:
    return field(about, "", default, (0, 1))


def tally(about: str = "", most: int = NEVER) -> Any:
    return field(about, within=(0, most))


def somebody(about: str = "", least: int = NOBODY) -> Any:
    """A creature's row. It becomes NOBODY when that creature is gone, before the row is used again."""
    return field(about, default=NOBODY, within=(least, NEVER), index="creatures")


def row_of(table: str, about: str = "", least: int = 0) -> Any:
    return field(about, default=least, within=(least, NEVER), index=table)
