"""The files of a pack as it is filled, each under a name that any system can store."""

import itertools
import posixpath
from collections.abc import Callable, Hashable
from pathlib import Path

from brodilka.content.level.packs import UNSAFE, require_within_limits
from brodilka.core.words import folded_name


class Contents:
    def __init__(self, output: Path) -> None:
        self.files: dict[str, bytes] = {}
        self._output, self._size = output, 0
        self._names: dict[Hashable, str] = {}
        self._taken: set[str] = set()

    def add(self, key: Hashable, name: str, make: Callable[[str], bytes]) -> str:
        """Returns where the file goes. `make` is told that, and is called once for each key."""
        if key not in self._names:
            self._names[key] = place = self.claim(name)
            self.put(place, make(place))
        return self._names[key]

    def claim(self, name: str) -> str:
        """A species is named after its file, so a namesake goes into another folder."""
        folders = (f"files{number}" if number > 1 else "files" for number in itertools.count(1))
        places = (f"{folder}/{UNSAFE.sub('_', name)}" for folder in folders)
        place = next(place for place in places if folded_name(place) not in self._taken)
        self._taken.add(folded_name(place))
        return place

    def put(self, place: str, content: bytes) -> None:
        self.files[place] = content
        self._size += len(content)
        require_within_limits(len(self.files), self._size, self._output)


def identity(path: Path) -> Path:
    """A link is not followed, since it has its own name and its own neighbours."""
    return path.parent.resolve() / path.name


def seen_from(place: str, target: str) -> str:
    return posixpath.relpath(f"/{target}", f"/{posixpath.dirname(place)}")
