"""Where a player's settings, saves, levels and recordings live, and what becomes of a damaged one."""

import hashlib
import itertools
import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from brodilka.core.errors import BadInput, NewerFile
from brodilka.core.exported import data_folder, settings_folder
from brodilka.core.files import LEVELS

T = TypeVar("T")


def settings_path() -> Path:
    return settings_folder() / "settings.json"


def save_path(level: Path) -> Path:
    """Each level has one save, so that trying another level loses nothing."""
    level = level.resolve()
    place = "bundled" if level.parent == LEVELS else hashlib.sha256(os.fsencode(level)).hexdigest()[:8]
    return data_folder() / "saves" / f"{level.stem[:60]}.{place}.save"


def saved_level_name(save: Path) -> str:
    return save.name.rsplit(".", 2)[0]


def save_slots(level: Path) -> Iterator[Path]:
    """Its save and then spare places, for while a newer version's save holds that one."""
    return _numbered(save_path(level))


def is_save_of(save: Path, level: Path) -> bool:
    return save.name.startswith(save_path(level).stem)


def newest_save(level: Path | None = None) -> Path | None:
    """Of that level, or of any."""
    saves = (path for path in (data_folder() / "saves").glob("*.save") if path.is_file())
    wanted = (save for save in saves if level is None or is_save_of(save, level))
    return max(wanted, key=lambda path: path.stat().st_mtime, default=None)


def new_recording_path(label: str) -> Path:
    stamp = time.strftime("%Y-%m-%d-%H%M%S")
    return _unused(data_folder() / "recordings" / f"{label[:60]}-{stamp}.replay")


def read_or_set_aside(path: Path, read: Callable[[Path], T], report: Callable[[str], object]) -> T | None:
    """What the file holds, or None. A damaged one moves out of the way of the next write.

    One from a newer version stays where it is, and raises NewerFile.
    """
    if not os.path.lexists(path):
        return None
    try:
        return read(path)
    except NewerFile:
        raise
    except BadInput as problem:
        aside = _unused(path.with_name(f"{path.name}.damaged"))
        try:
            path.rename(aside)
            report(f"{problem}\nIt has been set aside as {aside.name}.")
        except OSError as error:
            report(f"{problem}\nIt could not be set aside: {error.strerror}.")
        return None


def _numbered(path: Path) -> Iterator[Path]:
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))


def _unused(path: Path) -> Path:
    return next(choice for choice in _numbered(path) if not os.path.lexists(choice))
