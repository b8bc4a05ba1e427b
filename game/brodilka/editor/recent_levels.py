"""The levels that were opened or saved last."""

import json
from contextlib import suppress
from pathlib import Path

from platformdirs import user_state_path

from brodilka.content.schema import Schema, convert, parse_json, require_version
from brodilka.core.errors import BadInput
from brodilka.core.files import read_bytes, write_atomically

RECENT_VERSION = 1
MAX_RECENT = 10


class RecentFile(Schema, frozen=True, kw_only=True):
    version: int
    levels: tuple[str, ...]


def _file() -> Path:
    return user_state_path("brodilka") / "recent_levels.json"


def _read() -> list[Path]:
    if not _file().exists():
        return []
    parsed = parse_json(read_bytes(_file(), 1), str(_file()))
    require_version(parsed, RECENT_VERSION, str(_file()))
    return [Path(path) for path in convert(parsed, RecentFile, str(_file())).levels]


def recent_levels() -> list[Path]:
    """The newest first. The list is a convenience, so an unreadable one is empty."""
    with suppress(BadInput):
        return _read()
    return []


def remember(path: Path) -> None:
    """An unreadable list, which may be a newer Brodilka's, is left as it is."""
    with suppress(BadInput):
        levels = [str(level) for level in dict.fromkeys([path, *_read()])][:MAX_RECENT]
        write_atomically(
            _file(), json.dumps({"version": RECENT_VERSION, "levels": levels}, indent=1).encode()
        )
