"""The numbers that a sweep can vary: a trait, a spawn's own, or any in the species' file."""

import itertools
import math
import re
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from brodilka.content.kit import Kit
from brodilka.content.level.objects import Spawn
from brodilka.content.schema import checked
from brodilka.content.species.format import Species
from brodilka.content.species.traits import TRAIT_RANGES, Traits
from brodilka.core.errors import BadInput, suggest

MAX_TRIALS = 100_000
DEFAULT_STEPS = 11
SPAWN_NUMBERS = ("count", "radius", "heading", "position")

Value = float | str  # `roam` is the one variable that is a word


def parse_range(text: str) -> tuple[str, list[Value]]:
    """From "cowardice=0:1:11", eleven values from 0 to 1; or from a list such as "max_jump=0.3,0.5,1.2"."""
    name, _, values = (part.strip() for part in text.casefold().partition("="))
    try:
        if ":" in values:
            whole = values if values.count(":") > 1 else f"{values}:{DEFAULT_STEPS}"
            low, high, steps = whole.split(":")
            if not (1 <= int(steps) <= MAX_TRIALS and math.isfinite(float(high) - float(low))):
                raise ValueError(steps)
            found: list[Value] = np.linspace(float(low), float(high), int(steps)).round(9).tolist()
        else:
            found = [word.strip() if is_word(name) else float(word) for word in values.split(",")]
    except ValueError as error:
        raise BadInput(f'vary: cannot read "{text}"; write NAME=LOW:HIGH:STEPS or NAME=A,B,C') from error
    if name in Traits.__struct_fields__:  # the others are checked once the species is known
        found = [_changed(Traits(), [name], value, name)[1] for value in found]
    _located(name)
    return name, sorted(set(found))


def is_word(name: str) -> bool:
    return _steps(name)[-1] == "roam"


def plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else value


def checked_range(kit: Kit, species: str, name: str, values: Iterable[Any]) -> tuple[str, list[Value]]:
    """As the same number in a file is checked."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise BadInput(f"vary: {name}: expected a list of values")
    name, listed = str(name).strip().casefold(), list(itertools.islice(values, MAX_TRIALS + 1))
    if not 1 <= len(listed) <= MAX_TRIALS:
        raise BadInput(f"vary: {name}: expected 1 to {MAX_TRIALS:,} values")
    in_spawn, steps = _located(name)
    spawn = next(it for it in kit.level.objects if isinstance(it, Spawn) and it.species == species)
    owner = spawn if in_spawn else kit.species[species]
    return name, list(dict.fromkeys(_changed(owner, steps, plain(value), name)[1] for value in listed))


def varied_kit(kit: Kit, species: str, values: dict[str, Value]) -> Kit:
    """With these values in the species, and on every spawn of it."""
    changed, objects = kit.species[species], list(kit.level.objects)
    for name, value in values.items():
        in_spawn, steps = _located(name)
        if not in_spawn:
            changed = _changed(changed, steps, value, name)[0]
        for at, thing in enumerate(objects):
            if in_spawn and isinstance(thing, Spawn) and thing.species == species:
                objects[at] = _changed(thing, steps, value, name)[0]
    level = msgspec.structs.replace(kit.level, objects=tuple(objects))
    return replace(kit, level=level, species=kit.species | {species: changed})


def _steps(name: str) -> list[str]:
    return re.sub(r"\[(\d+)\]", r".\1", name).split(".")


def _located(name: str) -> tuple[bool, list[str]]:
    """Whether it belongs to the spawns, and the way to it."""
    first, *rest = steps = _steps(name)
    if first in ("spawn", "species") and rest:
        return first == "spawn", rest
    if first in Traits.__struct_fields__:
        return True, ["traits", *steps]
    if first in SPAWN_NUMBERS and first in Species.__struct_fields__:
        raise BadInput(f"vary: {name}: both have one; write spawn.{name} or species.{name}")
    if first not in (known := [*SPAWN_NUMBERS, *Species.__struct_fields__]):
        raise BadInput(f"vary: {name}: unknown name; {suggest(first, [*Traits.__struct_fields__, *known])}")
    return first in SPAWN_NUMBERS, steps


def _changed(owner: Any, steps: list[str], value: Any, name: str) -> tuple[Any, Value]:
    """A copy of `owner` with the value at the end of these steps, and the value as the file would hold it."""
    if value is None or isinstance(value, bool) or (isinstance(value, float) and not math.isfinite(value)):
        raise BadInput(f"vary: {name}: expected a number, got {value}")
    way = [owner]
    for step in steps:
        way.append(_inside(way[-1], step, name))
    if not (way[-1] is None or type(way[-1]) in (int, float) or is_word(name)):
        inner = f"; add one of {', '.join(parts)}" if (parts := _parts(way[-1])) else ""
        raise BadInput(f"vary: {name}: is not a number{inner}")
    nearest = max(at for at, it in enumerate(way[:-1]) if isinstance(it, msgspec.Struct))
    for at in reversed(range(len(steps))):
        value = _with(way[at], steps[at], value)
        if at == nearest:  # only the table that holds it can have gone wrong
            value = checked(value, type(value), ": ".join(["vary", *[".".join(steps[:at])] * (at > 0)]))
    held = value
    for step in steps:
        held = _inside(held, step, name)
    return value, held


def _parts(owner: Any) -> dict[str, Any]:
    if isinstance(owner, msgspec.Struct):
        return dict(zip(owner.__struct_encode_fields__, msgspec.structs.astuple(owner), strict=True))
    if isinstance(owner, tuple):
        return {str(at): item for at, item in enumerate(owner)}
    return owner if isinstance(owner, dict) else {}


def _inside(owner: Any, step: str, name: str) -> Any:
    if step in (parts := _parts(owner)):
        return parts[step]
    if name.endswith(f"variation.{step}") and step in TRAIT_RANGES:
        return 0
    raise BadInput(f'vary: {name}: there is no "{step}" there' + f"; {suggest(step, parts)}" * bool(parts))


def _with(owner: Any, step: str, value: Any) -> Any:
    parts = _parts(owner) | {step: value}
    if isinstance(owner, msgspec.Struct):
        return type(owner)(**dict(zip(owner.__struct_fields__, parts.values(), strict=True)))
    return tuple(parts.values()) if isinstance(owner, tuple) else parts
