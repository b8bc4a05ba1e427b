"""Keeps baked tiles on disk, each under a hash of all that it was made from."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import numpy as np

from brodilka.core.arrays import Floats
from brodilka.core.caches import cache_root, read_cached, write_cached
from brodilka.core.files import MEGABYTE, PACKAGE
from brodilka.core.tables import layout
from brodilka.nav.bake.area import Area
from brodilka.nav.bake.tile import BakedTile
from brodilka.nav.spots import Spot

LIMIT = 512 * MEGABYTE
KEPT = 0.75  # of the limit, when the tiles that have gone unused longest are cleared

_SOURCES = sorted([*(PACKAGE / "nav").rglob("*.py"), PACKAGE / "physics" / "rays.py"])
_CODE = hashlib.sha256(b"".join(path.read_bytes() for path in _SOURCES if path.is_file())).digest()


class TileCache:
    def __init__(self, origin: Floats) -> None:
        """`origin` is that of the rays, whose rounding depends on it."""
        self._folder, self._origin = cache_root() / "walk_maps", origin
        self._room: int | None = None  # bytes; unknown until the first tile is stored

    def path_of(self, area: Area) -> Path:
        digest = hashlib.sha256(_CODE + np.__version__.encode() + self._origin.tobytes())
        for part in map(np.asarray, vars(area).values()):
            digest.update(f"{part.shape}".encode() + part.tobytes())
        return self._folder / f"{digest.hexdigest()[:32]}.tile"

    def load(self, path: Path) -> BakedTile | None:
        if (data := read_cached(path)) is None:
            return None
        with suppress(OSError):
            path.touch()
        shift, count = np.frombuffer(data, np.int32, 2).tolist()
        columns = np.frombuffer(data, np.int32, count, 8)
        return BakedTile(shift, columns, np.frombuffer(data, layout(Spot), offset=8 + columns.nbytes))

    def store(self, path: Path, tile: BakedTile) -> None:
        header = np.array([tile.shift, len(tile.columns)], np.int32)
        data = header.tobytes() + tile.columns.tobytes() + tile.spots.tobytes()
        if self._room is None or self._room < len(data):
            self._room = self._make_room(len(data))
        if len(data) <= self._room:
            write_cached(path, data)
            self._room -= len(data)

    def _make_room(self, wanted: int) -> int:
        files = []
        with suppress(OSError), os.scandir(self._folder) as entries:
            for entry in entries:
                with suppress(OSError):
                    files.append((entry.stat().st_mtime, entry.stat().st_size, Path(entry.path)))
        used = sum(size for _, size, _ in files)
        for _, size, path in sorted(files) if used + wanted > LIMIT else ():
            if used + wanted > KEPT * LIMIT:
                with suppress(OSError):
                    path.unlink()
                    used -= size
        return LIMIT - used
