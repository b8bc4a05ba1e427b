"""The menu pages that change settings."""

from functools import partial
from typing import TYPE_CHECKING, get_args

from msgspec.structs import asdict

from brodilka.play.menus.menu import Item, Page
from brodilka.play.settings import FIXED_KEYS, RANGES, Bindings, QualityChoice, chosen_quality
from brodilka.sim.director.pacing import Difficulty
from brodilka.view.keys import key_label

if TYPE_CHECKING:
    from brodilka.play.app import App

ACTION_NAMES = {
    "forward": "Walk forward",
    "back": "Walk back",
    "left": "Step left",
    "right": "Step right",
    "run": "Run",
    "jump": "Jump",
    "swing": "Swing or burn",
    "sheathe": "Put away or draw",
    "switch": "Switch weapon",
}
DIFFICULTY_HELP = {
    "easy": "Softer blows, and fewer attackers at once.",
    "normal": "Fights adapt to how you are doing.",
    "hard": "Harder blows, and more attackers at once.",
    "nightmare": "They attack without a moment’s thought.",
}


def settings_page(app: "App") -> Page:
    settings = app.settings
    quality = settings.quality.capitalize()
    quality += f" ({chosen_quality(settings)})" * (settings.quality == "auto")
    items = [
        _slider(
            app, "mouse_speed", "Mouse speed", "{:.1f}×", "It also sets the speed of a gamepad’s right stick."
        ),
        _switch(app, "invert_mouse", "Invert mouse", "Push forward to look down."),
        _slider(app, "field_of_view", "Field of view", "{:.0f}°", "How much you see from side to side."),
        _switch(app, "camera_shake", "Camera shake", "Off keeps the view level: no jolts, and no bobbing."),
        _slider(app, "volume", "Volume", "{:.0%}", ""),
        _switch(app, "full_screen", "Full screen", "F11 does this at any time."),
        _choice(app, "quality", get_args(QualityChoice), "Quality", quality, "Lower is faster."),
        Item("Keys", partial(app.menu.open, partial(keys_page, app))),
        Item("Back", app.menu.back),
    ]
    return Page("Settings", items)


def keys_page(app: "App") -> Page:
    def rebind(action: str, key: str) -> None:
        if key in FIXED_KEYS:
            app.notices.warn(f"{key_label(key)} has a job of its own; choose another key.")
        else:
            app.change_settings(keys=app.settings.keys.rebound(action, key))

    about = "The arrow keys always look around, and Esc pauses."
    items = [
        Item(
            ACTION_NAMES[action],
            partial(app.menu.ask_for_key, partial(rebind, action)),
            key_label(key),
            about,
        )
        for action, key in asdict(app.settings.keys).items()
    ]
    reset = Item("Reset to the usual keys", lambda: app.change_settings(keys=Bindings()))
    return Page("Keys", [*items, reset, Item("Back", app.menu.back)])


def difficulty_item(app: "App") -> Item:
    choices, now = get_args(Difficulty), app.difficulty
    return Item(
        "Difficulty",
        value=now.capitalize(),
        help=DIFFICULTY_HELP[now],
        adjust=lambda step: app.choose_difficulty(choices[(choices.index(now) + step) % len(choices)]),
    )


def _choice(app: "App", name: str, choices: tuple[object, ...], label: str, value: str, about: str) -> Item:
    def adjust(step: int) -> None:
        index = choices.index(getattr(app.settings, name))
        app.change_settings(**{name: choices[(index + step) % len(choices)]})

    return Item(label, value=value, help=about, adjust=adjust)


def _switch(app: "App", name: str, label: str, about: str) -> Item:
    return _choice(app, name, (False, True), label, "On" if getattr(app.settings, name) else "Off", about)


def _slider(app: "App", name: str, label: str, pattern: str, about: str) -> Item:
    (low, high, step), now = RANGES[name], getattr(app.settings, name)

    def set_to(value: float) -> None:
        app.change_settings(**{name: round(min(max(round(value / step) * step, low), high), 2)})

    return Item(
        label,
        value=pattern.format(now),
        help=about,
        adjust=lambda steps: set_to(now + steps * step),
        fraction=(now - low) / (high - low),
        slide=lambda fraction: set_to(low + fraction * (high - low)),
    )
