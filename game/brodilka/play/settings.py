"""What a player can set, and the file that keeps it."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, Self

import msgspec
from msgspec import Meta
from msgspec.structs import asdict, force_setattr, replace

from brodilka.content.schema import Name, Schema, about, convert, parse_json, require_version
from brodilka.core.errors import BadInput, NewerFile
from brodilka.core.files import read_bytes, write_atomically
from brodilka.play.user_files import read_or_set_aside, settings_path
from brodilka.sim.director.pacing import Difficulty
from brodilka.view.display import display_zoom
from brodilka.view.engine import Quality, is_software_renderer

SETTINGS_VERSION = 3  # 2 added interface_scale; 3 the verbs, buttons and music_volume
MAX_SETTINGS_MEGABYTES = 1
# These always do the same, so that no binding can lock a player out.
FIXED_KEYS = (
    "escape",
    *(f"arrow_{way}" for way in ("up", "down", "left", "right")),
    *(f"f{number}" for number in (*range(2, 10), 11)),
)
FIXED_BUTTONS = ("pad_start", *(f"pad_stick_{way}" for way in ("up", "down", "left", "right")))

QualityChoice = Literal["auto", "low", "medium", "high"]
INTERFACE_SCALES = (None, 0.75, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0)  # None follows the display
RANGES = {  # the least, the most, and a step
    "mouse_speed": (0.2, 3.0, 0.1),
    "field_of_view": (60, 120, 5),
    "volume": (0.0, 1.0, 0.05),
    "music_volume": (0.0, 1.0, 0.05),
}


LaterKey = Annotated[str, Meta(max_length=64, extra={"fold_case": True})]
# A file may be older than these actions, and have given their keys away. Each takes its first free one.
LATER_KEYS = {
    "drop": ("g",), "call": ("c",), "send": ("f",), "berry": ("b",), "stone": ("r",),
    "creep": ("control", "z"), "dodge": ("mouse3", "x"),
}  # fmt: skip
SPARE_KEYS = "tvxzhyujnm123456789"


class Layout(Schema, frozen=True, kw_only=True, omit_defaults=False):
    def require_one_job_each(self, fixed: tuple[str, ...]) -> None:
        keys = [*fixed, *asdict(self).values()]
        if repeated := next((key for key in keys if keys.count(key) > 1), None):
            raise ValueError(f'the key "{repeated}" has two jobs')

    def rebound(self, action: str, key: str) -> Self:
        """Whatever had that key takes this action's old one, so that every action keeps a key."""
        swapped = {other: getattr(self, action) for other, bound in asdict(self).items() if bound == key}
        return replace(self, **swapped | {action: key})


class Bindings(Layout, frozen=True, kw_only=True, omit_defaults=False):
    """The key for each action, as brodilka.view.keys names it."""

    forward: Name = "w"
    back: Name = "s"
    left: Name = "a"
    right: Name = "d"
    run: Name = "shift"
    jump: Name = "space"
    creep: LaterKey = ""
    call: LaterKey = ""
    send: LaterKey = ""
    berry: LaterKey = ""
    stone: LaterKey = ""
    swing: Name = "mouse1"
    dodge: LaterKey = ""
    sheathe: Name = "q"
    switch: Name = "e"
    drop: LaterKey = ""

    def __post_init__(self) -> None:
        for action, usual in LATER_KEYS.items():
            if not getattr(self, action):
                taken = asdict(self).values()
                force_setattr(self, action, next(key for key in (*usual, *SPARE_KEYS) if key not in taken))
        self.require_one_job_each(FIXED_KEYS)


class PadBindings(Layout, frozen=True, kw_only=True, omit_defaults=False):
    """The button for each action, as brodilka.play.input.gamepad names it."""

    run: Name = "pad_ltrigger"
    jump: Name = "pad_face_a"
    creep: Name = "pad_rstick"
    call: Name = "pad_lshoulder"
    send: Name = "pad_rshoulder"
    berry: Name = "pad_dpad_left"
    stone: Name = "pad_dpad_right"
    swing: Name = "pad_rtrigger"
    dodge: Name = "pad_face_x"
    sheathe: Name = "pad_face_b"
    switch: Name = "pad_face_y"
    drop: Name = "pad_dpad_down"

    def __post_init__(self) -> None:
        self.require_one_job_each(FIXED_BUTTONS)


class Settings(Schema, frozen=True, kw_only=True, omit_defaults=False):
    version: Annotated[int, Meta(ge=1)] = SETTINGS_VERSION
    mouse_speed: Annotated[float, about("Of looking around", *RANGES["mouse_speed"][:2], "×")] = 1.0
    invert_mouse: bool = False
    field_of_view: Annotated[float, about("Across a 16:9 window", *RANGES["field_of_view"][:2], "°")] = 90
    volume: Annotated[float, about("Of all sound", *RANGES["volume"][:2])] = 0.8
    music_volume: Annotated[float, about("As a share of that", *RANGES["music_volume"][:2])] = 0.6
    full_screen: bool = False
    interface_scale: Annotated[float, about("Of text and panels", 0.75, 3, "×")] | None = None
    quality: QualityChoice = "auto"
    camera_shake: bool = True
    difficulty: Difficulty = "normal"
    keys: Bindings = Bindings()
    buttons: PadBindings = PadBindings()


def read_settings(path: Path) -> Settings:
    parsed = parse_json(read_bytes(path, MAX_SETTINGS_MEGABYTES), str(path))
    require_version(parsed, SETTINGS_VERSION, str(path))
    return replace(convert(parsed, Settings, str(path)), version=SETTINGS_VERSION)


def write_settings(settings: Settings, path: Path) -> None:
    write_atomically(path, msgspec.json.format(msgspec.json.encode(settings)) + b"\n")


def load_settings(report: Callable[[str], object]) -> Settings:
    try:
        return read_or_set_aside(settings_path(), read_settings, report) or Settings()
    except NewerFile as problem:
        report(f"{problem}\nIt is left as it is, so changes to the settings last only until you quit.")
        return Settings()


class SettingsStore:
    """The settings in force. A change goes to the file, and `on_change` is given those before it."""

    def __init__(self, report: Callable[[str], object], on_change: Callable[[Settings], object]) -> None:
        self.current = load_settings(report)
        self._report, self._on_change = report, on_change

    def change(self, **changes: Any) -> None:
        before, self.current = self.current, replace(self.current, **changes)
        if self.current != before:
            self._write(changes)
            self._on_change(before)

    def _write(self, changes: dict[str, Any]) -> None:
        """Onto the file as it is now, since the game and the editor may both be open."""
        try:
            stored = read_or_set_aside(settings_path(), read_settings, self._report) or self.current
            write_settings(replace(stored, **changes), settings_path())
        except NewerFile:
            pass  # as was said on loading
        except BadInput as problem:
            self._report(str(problem))


def chosen_quality(settings: Settings) -> Quality:
    if settings.quality != "auto":
        return settings.quality
    return "low" if is_software_renderer() else "high"


def scale_label(scale: float | None) -> str:
    return f"{scale:.0%}" if scale else f"Auto ({display_zoom():.0%})"
