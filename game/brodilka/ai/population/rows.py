"""Hands rows to the newborn, and takes them back from those who are gone."""

import heapq
from functools import cache

import numpy as np

from brodilka.ai.population.creatures import ROWS_EACH, TABLES, Creatures
from brodilka.ai.records.fields import NEVER, NOBODY
from brodilka.content.level.objects import MAX_CREATURES
from brodilka.core.arrays import Ints
from brodilka.core.errors import BadInput
from brodilka.core.fields import fields
from brodilka.core.tables import table


def room_left(creatures: Creatures) -> int:
    return min(MAX_CREATURES - len(creatures) + len(creatures.free_rows), NEVER - creatures.next_id)


def require_room(creatures: Creatures, count: int) -> None:
    if count > (room := room_left(creatures)):
        raise BadInput(
            f"count: a world holds at most {MAX_CREATURES:,} creatures, bodies included, "
            f"and this one has room for {room:,} more"
        )


def take_rows(creatures: Creatures, count: int) -> Ints:
    """The lowest that are free, with new ids and every field at its default."""
    reused = [heapq.heappop(creatures.free_rows) for _ in range(min(count, len(creatures.free_rows)))]
    first, end = len(creatures), len(creatures) + count - len(reused)
    rows = np.concatenate([np.array(reused, np.int64), np.arange(first, end)])
    if end > first:
        creatures.resize(end)
    for name, rows_of_table in creatures.tables.items():
        blank = _blank(name)
        rows_of_table.view(np.uint8).reshape(-1, len(blank))[rows] = blank
    creatures.crowd.lives["id"][rows] = creatures.next_id + np.arange(count)
    creatures.next_id += count
    creatures.revision += 1
    return rows


def release_rows(creatures: Creatures, rows: Ints) -> None:
    """These are gone for good. Everyone forgets them, so that whoever gets a row inherits no quarrel."""
    crowd = creatures.crowd
    rows = np.unique(rows[~crowd.lives["vacant"][rows]])
    crowd.lives["vacant"][rows] = crowd.bodies["gone"][rows] = True
    for flag in ("alive", "solid", "hunting", "alarm"):
        crowd.bodies[flag][rows] = 0
    crowd.memories["notices_player"][rows] = crowd.orders["has_order"][rows] = False
    crowd.playheads["state_ends"][rows], crowd.playheads["assaulting"][rows] = NEVER, False
    for row in rows.tolist():
        heapq.heappush(creatures.free_rows, row)
    is_vacant = np.append(crowd.lives["vacant"], [False] * 3)  # the last stand for NOBODY, PLAYER and FLAMES
    for name, column in references():
        named = creatures.tables[name][column]
        named[is_vacant[named]] = NOBODY


def recount(creatures: Creatures) -> None:
    """After the tables were restored. The last to be born is never overwritten, so it tells the next id."""
    creatures.free_rows = np.flatnonzero(creatures.crowd.lives["vacant"]).tolist()
    creatures.next_id = int(creatures.id.max(initial=-1)) + 1
    creatures.revision += 1


@cache
def references() -> list[tuple[str, str]]:
    """The table and name of each field that names somebody."""
    return [
        (name, column)
        for name, record in TABLES.items()
        for column, declared in fields(record).items()
        if declared.index == "creatures" and declared.default == NOBODY
    ]


@cache
def _blank(name: str) -> np.ndarray:
    return np.asarray(table(TABLES[name], ROWS_EACH[name])).view(np.uint8)
