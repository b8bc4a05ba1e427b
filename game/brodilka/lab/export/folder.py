"""An export's folder: what is in it, and when it may be written."""

import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path

import msgspec

from brodilka.core.errors import BadInput
from brodilka.core.exported import Game, read_game
from brodilka.core.files import require_writable

NAME, ENGINE, LICENCES = "play", "engine", "licences"
PROGRAM = f"{NAME}.exe" if sys.platform == "win32" else NAME


def package_in(folder: Path) -> Path:
    return folder / ENGINE / "brodilka"


def game_in(folder: Path) -> Game | None:
    with suppress(OSError, msgspec.DecodeError):
        return read_game(package_in(folder))
    return None


def require_free(folder: Path, *, replace: bool) -> None:
    """Only an earlier export is ever replaced, and only when asked."""
    if game_in(folder):
        if not replace:
            raise BadInput(
                f"{folder}: holds an export already; choose another name, or replace it with --force"
            )
    elif os.path.lexists(folder) and not _is_empty_folder(folder):
        raise BadInput(f"{folder}: exists already, and is not an export; name a new or an empty folder")
    try:
        require_writable(folder / PROGRAM)
    except BadInput as error:
        raise BadInput(str(error).replace(str(folder / PROGRAM), str(folder), 1)) from error


def move_into(folder: Path, built: Path, aside: Path) -> None:
    """All of it or none. An earlier export goes `aside`, and whatever else is in the folder stays."""
    names = [PROGRAM, ENGINE, LICENCES]
    moves = [(folder / name, aside / name) for name in names if os.path.lexists(folder / name)]
    moves += [(built / name, folder / name) for name in names]
    for place in folder, aside:
        place.mkdir(parents=True, exist_ok=True)
    done = []
    try:
        for source, target in moves:
            shutil.move(source, target)
            done.append((source, target))
    except BaseException:
        for source, target in reversed(done):
            shutil.move(target, source)
        raise


def size_of(folder: Path) -> int:
    return sum(path.lstat().st_size for path in folder.rglob("*") if path.is_file())


def _is_empty_folder(path: Path) -> bool:
    with suppress(OSError):
        return not any(path.iterdir())
    return False
