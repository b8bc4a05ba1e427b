"""Reading and writing users' files, and where the bundled ones are."""

import os
import shutil
import stat
import time
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

from brodilka.core.errors import BadInput

PACKAGE = Path(__file__).resolve().parents[1]
_DATA = PACKAGE if (PACKAGE / "assets").is_dir() else PACKAGE.parents[1]  # in a wheel, or in a clone
ASSETS = _DATA / "assets"
LEVELS = _DATA / "levels"
MEGABYTE = 2**20
LONGEST_WRITE = 300  # seconds


def read_bytes(path: Path, limit_megabytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > limit_megabytes * MEGABYTE
            data = b"" if too_large else file.read(limit_megabytes * MEGABYTE)
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}: cannot be read: {getattr(error, 'strerror', error)}") from error
    if too_large:
        raise BadInput(f"{path}: larger than the limit of {limit_megabytes} MB")
    return data


def write_atomically(path: Path, data: bytes, *, quick: bool = False) -> None:
    """Replace the file whole or not at all, so that a full disk or a crash loses nothing.

    A cache's many files are written `quick`, which neither waits for the disk nor tidies the folder.
    """
    try:
        target = _replaceable(path)
        target.parent.mkdir(parents=True, exist_ok=True)
        if not quick:
            _clear_partials(target.parent)
        partial = _new_partial(target.parent)
        try:
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                if not quick:
                    os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}: was not saved: {getattr(error, 'strerror', error)}") from error


def require_writable(path: Path) -> None:
    """Find out before a long job that its result could not be written. It leaves nothing behind."""
    try:
        partial = _new_partial(next(filter(Path.exists, _replaceable(path).parents), path.parent))
        try:
            partial.write_bytes(b"\0")
        finally:
            partial.unlink(missing_ok=True)
    except (OSError, ValueError) as error:
        raise BadInput(f"{path}: cannot be written: {getattr(error, 'strerror', error)}") from error


def _replaceable(path: Path) -> Path:
    """The file behind any links. Renaming another over it would succeed even if it were read-only."""
    target = Path(os.path.realpath(path))
    with suppress(FileNotFoundError):
        mode = target.stat().st_mode
        if not stat.S_ISREG(mode):
            raise ValueError("it is a folder" if stat.S_ISDIR(mode) else "it is not an ordinary file")
        if not (mode & 0o222 and os.access(target, os.W_OK)):
            raise ValueError("the file is read-only; make it writable, or choose another name")
    return target


def _new_partial(folder: Path) -> Path:
    return folder / f".{uuid4().hex}.partial"


def _clear_partials(folder: Path) -> None:
    """Those that a killed process left."""
    for partial in folder.glob(f".{'[0-9a-f]' * 32}.partial"):
        with suppress(OSError):
            if time.time() - partial.stat().st_mtime > LONGEST_WRITE:
                partial.unlink()


def reference_to(file: Path, level_path: Path) -> str:
    """How a level at `level_path` names the file."""
    target = file.parent.resolve() / file.name  # a species is named after its file, even a link
    folder = level_path.parent.resolve()
    return (Path(os.path.relpath(target, folder)) if target.anchor == folder.anchor else target).as_posix()


def locate(folder: Path, reference: str) -> Path:
    """The file that a level or species names. A name typed on Windows may differ in slashes and case."""
    path = folder
    for part in Path(reference.replace("\\", "/")).parts:
        if not os.path.lexists(path / part) and os.access(path, os.R_OK) and path.is_dir():
            alike = [entry.name for entry in path.iterdir() if entry.name.casefold() == part.casefold()]
            part = alike[0] if len(alike) == 1 else part
        path /= part
    return path
