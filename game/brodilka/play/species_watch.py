"""Notices when a species, parts or model file is saved."""

from collections.abc import Iterable
from pathlib import Path

from brodilka.content.kit import Kit

LOOK_EVERY = 0.25  # seconds

Stamps = dict[Path, tuple[int, int] | None]


class SpeciesWatch:
    def __init__(self, kit: Kit) -> None:
        self._loaded = self._seen = _stamps(_sources(kit))
        self._until_look = LOOK_EVERY

    def saved_files(self, kit: Kit, dt: float) -> list[Path]:
        """Those that changed and then held still for a moment, so that a half-written one is not read."""
        self._until_look -= dt
        if self._until_look > 0:
            return []
        self._until_look = LOOK_EVERY
        before, self._seen = self._seen, _stamps(_sources(kit))
        if self._seen != before:
            return []
        changed = [path for path, stamp in self._seen.items() if self._loaded.get(path, stamp) != stamp]
        self._loaded = self._seen
        return changed


def _sources(kit: Kit) -> set[Path]:
    return {path for paths in kit.sources.values() for path in paths}


def _stamps(paths: Iterable[Path]) -> Stamps:
    stamps: Stamps = {}
    for path in sorted(paths):
        try:
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_size
        except OSError:
            stamps[path] = None
    return stamps
