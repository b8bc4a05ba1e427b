"""What a player can set, and the file that keeps it."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, replace

from brodilka.content.schema import Name, Schema, about, convert, parse_json, require_version
from brodilka.core.files import read_bytes, write_atomically
from brodilka.play.user_files import read_or_set_aside, settings_path
from brodilka.sim.director.pacing import Difficulty
from brodilka.view.engine import Quality, is_software_renderer

SETTINGS_VERSION = 1
MAX_SETTINGS_MEGABYTES = 1
# These always do the same, so that no binding can lock a player out.
FIXED_KEYS = (
    "escape",
    *(f"arrow_{way}" for way in ("up", "down", "left", "right")),
    *(f"f{number}" for number in (*range(2, 10), 11)),
)

QualityChoice = Literal["auto", "low", "medium", "high"]
RANGES = {  # the least, the most, and a step
    "mouse_speed": (0.2, 3.0, 0.1),
    "field_of_view": (60, 120, 5),
    "volume": (0.0, 1.0, 0.05),
}


class Bindings(Schema, frozen=True, kw_only=True, omit_defaults=False):
    """The key for each action, as brodilka.view.keys names it."""

    forward: Name = "w"
    back: Name = "s"
    left: Name = "a"
    right: Name = "d"
    run: Name = "shift"
    jump: Name = "space"
    swing: Name = "mouse1"
    sheathe: Name = "q"
    switch: Name = "e"

    def __post_init__(self) -> None:
        keys = [*FIXED_KEYS, *asdict(self).values()]
        if repeated := next((key for key in keys if keys.count(key) > 1), None):
            raise ValueError(f'the key "{repeated}" has two jobs')

    def rebound(self, action: str, key: str) -> "Bindings":
        """Whatever had that key takes this action's old one, so that every action keeps a key."""
        swapped = {other: getattr(self, action) for other, bound in asdict(self).items() if bound == key}
        return replace(self, **swapped | {action: key})


class Settings(Schema, frozen=True, kw_only=True, omit_defaults=False):
    version: Annotated[int, Meta(ge=1)] = SETTINGS_VERSION
    mouse_speed: Annotated[float, about("Of looking around", *RANGES["mouse_speed"][:2], "×")] = 1.0
    invert_mouse: bool = False
    field_of_view: Annotated[float, about("Across a 16:9 window", *RANGES["field_of_view"][:2], "°")] = 90
    volume: Annotated[float, about("Of all sound", *RANGES["volume"][:2])] = 0.8
    full_screen: bool = False
    quality: QualityChoice = "auto"
    camera_shake: bool = True
    difficulty: Difficulty = "normal"
    keys: Bindings = Bindings()


def read_settings(path: Path) -> Settings:
    parsed = parse_json(read_bytes(path, MAX_SETTINGS_MEGABYTES), str(path))
    require_version(parsed, SETTINGS_VERSION, str(path))
    return convert(parsed, Settings, str(path))


def write_settings(settings: Settings, path: Path) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(settings)) + b"\n")


def load_settings(report: Callable[[str], object]) -> Settings:
    return read_or_set_aside(settings_path(), read_settings, report) or Settings()


def chosen_quality(settings: Settings) -> Quality:
    if settings.quality != "auto":
        return settings.quality
    return "low" if is_software_renderer() else "high"
