"""Reading and writing users' files, and where the bundled ones are."""

import os
import shutil
from pathlib import Path
from uuid import uuid4

from brodilka.core.errors import BadInput

PACKAGE = Path(__file__).resolve().parents[1]
_DATA = PACKAGE if (PACKAGE / "assets").is_dir() else PACKAGE.parents[1]  # in a wheel, or in a clone
ASSETS = _DATA / "assets"
LEVELS = _DATA / "levels"
MEGABYTE = 2**20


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


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file whole or not at all, so that a full disk or a crash loses nothing."""
    target = path.resolve()
    partial = target.with_name(f".{uuid4().hex}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"{path}: was not saved: {error.strerror}") from error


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
