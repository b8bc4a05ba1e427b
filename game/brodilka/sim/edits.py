"""Changes made to a world from outside its ticks. They are data, so that a recording can repeat them.

They name creatures by id. One whose creature or kill is no longer there, as in a what-if, does nothing.
"""

from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from brodilka.ai.records.fields import NEVER, PLAYER
from brodilka.content.level.objects import Point, Spawn
from brodilka.content.species.format import Species
from brodilka.sim.arguments import MAX_DAMAGE

Reach = Annotated[float, Meta(ge=0, le=10_000)]
Id = Annotated[int, Meta(ge=0, le=NEVER)]


class Change(msgspec.Struct, frozen=True, tag=str.lower):
    pass


class Damage(Change, frozen=True):
    id: Id
    amount: Annotated[float, Meta(ge=0, le=MAX_DAMAGE)]
    by: Annotated[int, Meta(ge=PLAYER, le=NEVER)]  # an id, PLAYER or NOBODY


class Place(Change, frozen=True):
    position: Point


class ReturnToCheckpoint(Change, frozen=True):
    pass


class MoveTo(Change, frozen=True):
    ids: list[Id]
    point: Point


class Call(Change, frozen=True):
    ids: list[Id]


class Send(Change, frozen=True):
    ids: list[Id]
    to: Point | int  # a place, or a foe. Beside a tuple, an `Id`'s range crashes msgspec


class SetTrait(Change, frozen=True):
    id: Id
    name: str
    value: float


class AddCreatures(Change, frozen=True):
    spawn: Spawn


class RemoveCreatures(Change, frozen=True):
    ids: list[Id]


class Noise(Change, frozen=True):
    position: Point
    radius: Reach


class SetDoor(Change, frozen=True):
    name: str
    is_open: bool


class StrikeKill(Change, frozen=True):
    id: Id  # the victim's
    tick: int  # tells apart the deaths of one that was raised


class StrikeNthKill(Change, frozen=True):
    """Only version 1 replays hold it: they did not say whose kill was struck."""

    index: Id


class ChangeSpecies(Change, frozen=True):
    species: dict[str, Species]


Edit = (
    Damage | Place | ReturnToCheckpoint | MoveTo | SetTrait | AddCreatures | RemoveCreatures
    | Noise | SetDoor | StrikeKill | StrikeNthKill | ChangeSpecies | Call | Send
)  # fmt: skip


def with_ids_moved(edit: Edit, first: int, count: int) -> Edit:
    """The same edit, after `count` more creatures have been born ahead of id `first`."""

    def moved(id: int) -> int:
        return id + count * (id >= first)

    if isinstance(edit, Damage):
        return replace(edit, id=moved(edit.id), by=moved(edit.by))
    if isinstance(edit, SetTrait | StrikeKill):
        return replace(edit, id=moved(edit.id))
    if isinstance(edit, Send) and isinstance(edit.to, int):
        edit = replace(edit, to=moved(edit.to))
    if isinstance(edit, MoveTo | RemoveCreatures | Call | Send):
        return replace(edit, ids=list(map(moved, edit.ids)))
    return edit
