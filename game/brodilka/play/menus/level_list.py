"""The names of levels, and the order in which they lead to one another."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from brodilka.content.level.files import MAX_LEVEL_MEGABYTES
from brodilka.content.level.packs import is_pack
from brodilka.content.schema import parse_json
from brodilka.core.errors import BadInput
from brodilka.core.files import read_bytes
from brodilka.core.words import folded_name


class Listed(NamedTuple):
    path: Path
    name: str
    next: str


def listed_level(path: Path) -> Listed:
    """Without checking the rest: a broken level is listed, and says what is wrong when it is chosen."""
    try:
        data = None if is_pack(path) else parse_json(read_bytes(path, MAX_LEVEL_MEGABYTES), str(path))
    except BadInput:
        data = None
    fields = data.items() if isinstance(data, dict) else ()
    words = {key.casefold(): value for key, value in fields if isinstance(value, str)}
    return Listed(path, words.get("name") or titled(path.stem), words.get("next", ""))


def journeys(paths: Iterable[Path]) -> list[list[Listed]]:
    """Each level once, after the one that leads to it. The longest journey comes first."""
    left = {_key(path): listed_level(path) for path in paths}
    following = {
        key: _key(it.path.parent / it.next.replace("\\", "/")) for key, it in left.items() if it.next
    }
    found = []
    for key in sorted(left, key=lambda key: key in following.values()):
        journey = []
        while key in left:
            journey.append(left.pop(key))
            key = following.get(key, "")
        found.append(journey)
    return sorted(filter(None, found), key=len, reverse=True)


def titled(stem: str) -> str:
    return stem[:1].upper() + stem[1:].replace("_", " ")


def _key(path: Path) -> str:
    return folded_name(os.path.normpath(path)).removesuffix(".json")
