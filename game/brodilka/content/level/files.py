"""Finds, reads and writes level files."""

import json
import os
from pathlib import Path

import msgspec
from msgspec.structs import replace

from brodilka.content.level.objects import (
    LEVEL_VERSION,
    MAX_CREATURES,
    MAX_DOORS,
    Door,
    Level,
    LevelFile,
    Spawn,
)
from brodilka.content.level.packs import PACK_SUFFIX, is_pack, unpack_to_play
from brodilka.content.schema import checked, convert, parse_json, require_version
from brodilka.core.errors import BadInput, suggest
from brodilka.core.exported import data_folder
from brodilka.core.files import LEVELS, read_bytes, write_atomically
from brodilka.core.words import folded_name

MAX_LEVEL_MEGABYTES = 32
LEVEL_SUFFIXES = (".json", PACK_SUFFIX)


def bundled_levels() -> dict[str, Path]:
    return {path.stem: path for path in sorted(LEVELS.glob("*.json"))}


def levels_folder() -> Path:
    return data_folder() / "levels"


def own_levels() -> list[Path]:
    found = (path for path in levels_folder().rglob("*") if path.suffix.casefold() in LEVEL_SUFFIXES)
    return sorted(
        (path for path in found if not path.name.startswith(".")), key=lambda path: path.name.casefold()
    )


def find_level(path_or_name: str | Path) -> Path:
    """A file at that path, else the bundled level of that name, else the one in My levels."""
    path, bundled = Path(path_or_name), bundled_levels()
    if len(path.parts) != 1 or os.path.isfile(path):  # noqa: PTH113  Path's raises on a name that is too long
        return path
    if (name := folded_name(path.name)) in bundled:
        return bundled[name]
    own = own_levels()
    named = [level for level in own if name in (folded_name(level.stem), folded_name(level.name))]
    named = [level for level in named if level.parent == levels_folder()] or named
    named = [level for level in named if not is_pack(level)] or named
    if len(named) > 1:
        raise BadInput(f"{path}: could be {' or '.join(map(str, named))}; give its path")
    if not (named or path.suffix or os.path.lexists(path)):
        known = {*bundled, *(level.stem for level in own)}
        raise BadInput(
            f"{path}: no such file or bundled level, and none in My levels; {suggest(name, known)}"
        )
    return named[0] if named else path


def level_file(path_or_name: str | Path) -> Path:
    """As `find_level`, but a pack is unpacked and gives its first level."""
    path = find_level(path_or_name)
    return unpack_to_play(path) if is_pack(path) else path


def load_level(path_or_name: str | Path) -> Level:
    """Read a level from a path or a pack, or by its name."""
    path = level_file(path_or_name)
    return decode_level(read_bytes(path, MAX_LEVEL_MEGABYTES), path)


def decode_level(data: bytes, path: Path) -> Level:
    parsed = parse_json(data, str(path))
    require_version(parsed, LEVEL_VERSION, str(path))
    stored = convert(parsed, LevelFile, str(path))
    return _at(path.absolute(), stored)


def checked_level(level: Level) -> Level:
    """A level that a program made, put through the checks that a file gets."""
    given = {name: getattr(level, name) for name in LevelFile.__struct_fields__}
    return _at(Path(level.path), checked(given, LevelFile, str(level.path)))


def _at(path: Path, stored: LevelFile) -> Level:
    if sum(isinstance(thing, Door) for thing in stored.objects) > MAX_DOORS:
        raise BadInput(f"{path}: objects: a level holds at most {MAX_DOORS:,} doors")
    creatures = 0
    for index, thing in enumerate(stored.objects):
        creatures += thing.count if isinstance(thing, Spawn) else 0
        if creatures > MAX_CREATURES:
            raise BadInput(
                f"{path}: objects[{index}].count: a level holds at most {MAX_CREATURES:,} creatures"
            )
    return replace(Level(**msgspec.structs.asdict(stored), path=path), version=LEVEL_VERSION)


def encode_level(level: Level) -> bytes:
    """One object or rule a line, so that diffs read well."""
    encode = json.JSONEncoder(ensure_ascii=False).encode

    def line(value: object) -> str:
        return encode(_shorten(msgspec.to_builtins(value)))

    head = {
        name: getattr(level, name) for name in LevelFile.__struct_fields__ if name not in ("objects", "rules")
    }
    head["version"] = LEVEL_VERSION
    fields = ",\n ".join(f'"{key}": {line(value)}' for key, value in head.items() if value)
    objects = ",".join(f"\n  {line(thing)}" for thing in level.objects)
    rules = ",".join(f"\n  {line(rule)}" for rule in level.rules)
    rules = rules and f',\n "rules": [{rules}\n ]'
    return f'{{{fields},\n "objects": [{objects}\n ]{rules}}}\n'.encode(errors="backslashreplace")


def save_level(level: Level, path: Path) -> Level:
    """Write the level as it is, and return it under its new path."""
    write_atomically(path, encode_level(level))
    return replace(level, path=path.absolute())


def _shorten(value: object) -> object:
    """Write 2.0 as 2, as a person would."""
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if isinstance(value, dict):
        return {key: _shorten(item) for key, item in value.items() if item != {}}
    return list(map(_shorten, value)) if isinstance(value, list | tuple) else value
