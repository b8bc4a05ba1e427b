"""Edits as plain functions: each takes a level and returns a new one."""

import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from itertools import chain, compress, count, repeat
from operator import is_, is_not
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from brodilka.content.level.objects import (
    MAX_CREATURES,
    MAX_DOORS,
    MAX_OBJECTS,
    Door,
    Level,
    LevelFile,
    LevelObject,
    Pickup,
    Prop,
    Spawn,
    Start,
    type_name,
)
from brodilka.content.level.references import folded, with_name_followed
from brodilka.content.level.rules import MAX_RULES, Rule
from brodilka.content.schema import convert
from brodilka.core.errors import BadInput

START = -1  # stands for the player's start wherever an object's index can

T = TypeVar("T")
Thing = LevelObject | Start
Selection = tuple[int, ...]
FieldPath = tuple[str | int, ...]  # such as ("traits", "cowardice") or ("position", 1)


def thing_at(level: Level, index: int) -> Thing:
    return level.player if index == START else level.objects[index]


def things_at(level: Level, indices: Iterable[int]) -> list[Thing]:
    objects = level.objects
    return [level.player if index == START else objects[index] for index in indices]


def of_type(level: Level, kind: type[T]) -> dict[int, T]:
    """By their indices. The search is in C's loops, as a frame may ask of 50,000 objects."""
    objects: Any = level.objects
    return {at: objects[at] for at in compress(count(), map(is_, map(type, objects), repeat(kind)))}


def differing(before: Sequence[T], after: Sequence[T]) -> tuple[list[T], list[T]]:
    """What an edit took out, and what it put in. It shares all the rest, so identity tells them apart."""
    shared = min(len(before), len(after))
    places = list(compress(count(), map(is_not, before, after)))
    old, new = ([*map(it.__getitem__, places), *it[shared:]] for it in (before, after))
    kept = set(map(id, old)).intersection(map(id, new))  # they only changed places
    return [it for it in old if id(it) not in kept], [it for it in new if id(it) not in kept]


def title(thing: Thing) -> str:
    """What the outliner calls it."""
    if isinstance(thing, Start):
        return "player start"
    if thing.name:
        return thing.name
    if isinstance(thing, Spawn):
        return f"{thing.species} ×{thing.count}"
    if isinstance(thing, Pickup):
        return thing.item
    return thing.kind.replace("_", " ") if isinstance(thing, Prop) else type_name(thing)


def unused(name: str, taken: Container[str]) -> str:
    """The name or, if it is among the folded ones that are taken, the same with the next free number."""
    stem = re.sub(r" \d+$", "", name.strip())[:56]
    names = chain([name], (f"{stem} {number}" for number in count(2)))
    return next(it for it in names if folded(it) not in taken)


def group_of(level: Level, index: int) -> Selection:
    """The thing, and all that is picked with it."""
    group = "" if index == START else level.objects[index].group
    return tuple(at for at, it in enumerate(level.objects) if it.group == group) if group else (index,)


def grouped(level: Level, indices: Iterable[int], name: str = "") -> Level:
    """They join the named group, or make a new one, named after the first of them."""
    members = sorted(set(indices) - {START})
    if members and not name:
        name = unused(title(level.objects[members[0]]), {folded(thing.group) for thing in level.objects})
    return change(level, members, lambda thing: replace(thing, group=name))


def is_locked(thing: Thing) -> bool:
    return not isinstance(thing, Start) and thing.locked


def is_hidden(thing: Thing) -> bool:
    return not isinstance(thing, Start) and thing.hidden


def add(level: Level, things: Sequence[LevelObject]) -> tuple[Level, Selection]:
    """The level with the things at its end, and their indices."""
    first = len(level.objects)
    return replace(level, objects=(*level.objects, *things)), tuple(range(first, first + len(things)))


def remove(level: Level, indices: Iterable[int]) -> Level:
    """Locked objects and the start stay."""
    doomed = set(indices)
    kept = (thing for index, thing in enumerate(level.objects) if thing.locked or index not in doomed)
    return replace(level, objects=tuple(kept))


def put(level: Level, things: Mapping[int, Any]) -> Level:
    everything: list[Any] = [*level.objects, level.player]  # so that START indexes the start
    for index, thing in things.items():
        everything[index] = thing
    return replace(level, objects=tuple(everything[:START]), player=everything[START])


def change(level: Level, indices: Iterable[int], how: Callable[[Any], Thing]) -> Level:
    """Apply `how` to each of the things that is not locked."""
    things = {index: thing_at(level, index) for index in indices}
    return put(level, {index: how(thing) for index, thing in things.items() if not is_locked(thing)})


def rename(level: Level, indices: Iterable[int], name: str, sites: Container[str] = ()) -> Level:
    """Rules, spawns and species' places that named the things go on naming them."""
    things = {at: thing for at in indices if at != START and not (thing := level.objects[at]).locked}
    level = put(level, {at: replace(thing, name=name) for at, thing in things.items()})
    for thing in {(type(thing), thing.name): thing for thing in things.values()}.values():
        level = with_name_followed(level, thing, name, sites)
    return level


def set_flag(level: Level, indices: Iterable[int], flag: str, value: bool) -> Level:
    """Hide or lock, which works on locked objects too."""
    return put(level, {at: with_value(level.objects[at], (flag,), value) for at in indices if at != START})


def value_at(holder: Any, path: FieldPath) -> Any:
    for step in path:
        holder = holder[step] if isinstance(step, int) or isinstance(holder, dict) else getattr(holder, step)
    return holder


def with_value(holder: Any, path: FieldPath, value: Any) -> Any:
    if not path:
        return value
    step, inner = path[0], with_value(value_at(holder, path[:1]), path[1:], value)
    if isinstance(step, int):
        return (*holder[:step], inner, *holder[step + 1 :])
    return replace(holder, **{step: inner})


def require_loadable(level: Level, before: Level) -> None:
    """Refuse an edit whose result could be saved but not opened again."""
    if len(level.objects) > MAX_OBJECTS:
        raise BadInput(f"A level holds at most {MAX_OBJECTS:,} objects")
    if sum(it.count for it in of_type(level, Spawn).values()) > MAX_CREATURES:
        raise BadInput(f"A level holds at most {MAX_CREATURES:,} creatures")
    if len(level.rules) > MAX_RULES:
        raise BadInput(f"A level holds at most {MAX_RULES:,} rules")
    if len(of_type(level, Door)) > MAX_DOORS:
        raise BadInput(f"A level holds at most {MAX_DOORS:,} doors")
    known = set(map(id, before.rules))
    for index, rule in enumerate(level.rules):
        if id(rule) not in known:
            _require_valid(rule, f"rules[{index}]")
    for thing in differing(before.objects, level.objects)[1]:
        _require_valid(thing, title(thing))
    head: Any = {name: getattr(level, name) for name in LevelFile.__struct_fields__}
    _require_valid(LevelFile(**head | {"objects": (), "rules": ()}), "level")


def _require_valid(thing: Thing | Rule | LevelFile, name: str) -> None:
    data = msgspec.to_builtins(thing)
    try:
        msgspec.convert(data, type(thing))
    except msgspec.ValidationError:
        convert(data, type(thing), name)  # too slow for each dab of a brush, but it words the error
