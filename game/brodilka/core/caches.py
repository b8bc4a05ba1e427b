"""Files that only save time. One that is damaged, missing or cannot be written is done without."""

import hashlib
import os
import shutil
import sys
import time
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from brodilka.core.errors import BadInput
from brodilka.core.exported import GAME, READY
from brodilka.core.files import PACKAGE, write_atomically

ROOT_VARIABLE = "BRODILKA_CACHE"
REPLACED_AFTER = 3600  # seconds; until then, a process started before an edit or upgrade may still want it
ABANDONED_AFTER = 60 * 86400  # seconds

_INSTALL = os.fsencode(PACKAGE) + b"\0" + os.fsencode(sys.prefix)
_CLAIM = f"{hashlib.sha256(_INSTALL).hexdigest()[:16]}.install"


def cache_root() -> Path:
    return Path(os.environ.get(ROOT_VARIABLE) or user_cache_path("brodilka")).absolute()


def read_cached(path: Path) -> bytes | None:
    """What `write_cached` wrote, or an exported game brought, unless a single bit of it has changed."""
    is_brought = GAME and path.is_relative_to(cache_root())
    for place in [path, PACKAGE / READY / path.relative_to(cache_root())] if is_brought else [path]:
        with suppress(OSError):
            stored = place.read_bytes()
            if hashlib.sha256(data := stored[32:]).digest() == stored[:32]:
                return data
    return None


def write_cached(path: Path, data: bytes) -> None:
    with suppress(BadInput):
        write_atomically(path, hashlib.sha256(data).digest() + data, quick=True)


def claim(folder: Path) -> None:
    """Mark the folder as the one that this install uses now, and clear those beside it that none uses."""
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        (folder / _CLAIM).write_bytes(_INSTALL)
    with suppress(OSError):
        for other in folder.parent.iterdir():
            with suppress(OSError, ValueError):
                if other != folder and not _is_in_use(other):
                    shutil.rmtree(other)


def _is_in_use(folder: Path) -> bool:
    def holds(claim: Path) -> bool:
        exists = all(Path(os.fsdecode(path)).exists() for path in claim.read_bytes().split(b"\0"))
        return _age(claim) < (ABANDONED_AFTER if exists and claim.name != _CLAIM else REPLACED_AFTER)

    claims = list(folder.glob("*.install"))
    return any(map(holds, claims)) if claims else _age(folder) < ABANDONED_AFTER


def _age(path: Path) -> float:
    return time.time() - path.stat().st_mtime
