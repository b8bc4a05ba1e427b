"""The menu pages that change settings."""

import sys
from collections.abc import Callable
from functools import partial
from typing import get_args

from msgspec.structs import asdict

from brodilka.play.input.controls import button_label
from brodilka.play.menus.menu import Item, Menu, Page
from brodilka.play.settings import (
    FIXED_BUTTONS,
    FIXED_KEYS,
    INTERFACE_SCALES,
    RANGES,
    Bindings,
    Layout,
    PadBindings,
    QualityChoice,
    SettingsStore,
    chosen_quality,
    scale_label,
)
from brodilka.sim.director.pacing import Difficulty
from brodilka.view.keys import key_label

FULL_SCREEN_KEY = "Ctrl+Cmd+F" if sys.platform == "darwin" else "F11"
ACTION_NAMES = {
    "forward": "Walk forward",
    "back": "Walk back",
    "left": "Step left",
    "right": "Step right",
    "run": "Run",
    "jump": "Jump",
    "creep": "Creep",
    "call": "Call",
    "send": "Send",
    "berry": "Throw a berry",
    "stone": "Throw a stone",
    "swing": "Swing or burn",
    "dodge": "Dodge",
    "sheathe": "Put away or draw",
    "switch": "Switch weapon",
    "drop": "Put down",
}
DIFFICULTY_HELP = {
    "easy": "Softer blows, and fewer attackers at once.",
    "normal": "Fights adapt to how you are doing.",
    "hard": "Harder blows, and more attackers at once.",
    "nightmare": "They attack without a moment’s thought.",
}


def settings_item(menu: Menu, store: SettingsStore, warn: Callable[[str], object]) -> Item:
    open_page = partial(menu.open, partial(settings_page, menu, store, warn))
    return Item("Settings", open_page, help="Mouse, keys, picture and sound.")


def settings_page(menu: Menu, store: SettingsStore, warn: Callable[[str], object]) -> Page:
    settings = store.current
    quality = settings.quality.capitalize()
    quality += f" ({chosen_quality(settings)})" * (settings.quality == "auto")
    items = [
        _slider(store, "mouse_speed", "Mouse speed", "{:.1f}×", "It sets the right stick’s speed too."),
        _switch(store, "invert_mouse", "Invert mouse", "Push forward to look down."),
        _slider(store, "field_of_view", "Field of view", "{:.0f}°", "How much you see from side to side."),
        _switch(store, "camera_shake", "Camera shake", "Off keeps the view level: no jolts, and no bobbing."),
        _slider(store, "volume", "Volume", "{:.0%}", "Of all sound."),
        _slider(store, "music_volume", "Music", "{:.0%}", "Beside the other sounds."),
        _switch(store, "full_screen", "Full screen", f"{FULL_SCREEN_KEY} does this at any time."),
        _choice(
            store,
            "interface_scale",
            INTERFACE_SCALES,
            "Interface scale",
            scale_label(settings.interface_scale),
            "Of the window, its text and its panels, as far as they fit.",
        ),
        _choice(store, "quality", get_args(QualityChoice), "Quality", quality, "Lower is faster."),
        Item("Keys", partial(menu.open, partial(keys_page, menu, store, warn))),
        Item("Gamepad", partial(menu.open, partial(buttons_page, menu, store, warn))),
        Item("Back", menu.back),
    ]
    return Page("Settings", items)


def keys_page(menu: Menu, store: SettingsStore, warn: Callable[[str], object]) -> Page:
    def rebind(action: str, key: str) -> None:
        if key.startswith("pad_"):
            return
        if key in FIXED_KEYS:
            warn(f"{key_label(key)} has a job of its own; choose another key.")
        else:
            store.change(keys=store.current.keys.rebound(action, key))

    about = "The arrow keys always look around, and Esc pauses."
    items = _binding_items(menu, store.current.keys, rebind, key_label, about)
    reset = Item("Reset to the usual keys", lambda: store.change(keys=Bindings()))
    return Page("Keys", [*items, reset, Item("Back", menu.back)])


def buttons_page(menu: Menu, store: SettingsStore, warn: Callable[[str], object]) -> Page:
    def rebind(action: str, button: str) -> None:
        if button in FIXED_BUTTONS or not button.startswith("pad_"):
            warn("Press one of the gamepad’s buttons or triggers.")
        else:
            store.change(buttons=store.current.buttons.rebound(action, button))

    about = "The sticks always walk and look, and Start pauses."
    items = _binding_items(menu, store.current.buttons, rebind, button_label, about)
    reset = Item("Reset to the usual buttons", lambda: store.change(buttons=PadBindings()))
    return Page("Gamepad", [*items, reset, Item("Back", menu.back)])


def _binding_items(
    menu: Menu, layout: Layout, rebind: Callable[[str, str], None], label: Callable[[str], str], about: str
) -> list[Item]:
    return [
        Item(ACTION_NAMES[action], partial(menu.ask_for_key, partial(rebind, action)), label(bound), about)
        for action, bound in asdict(layout).items()
    ]


def difficulty_item(now: Difficulty, choose: Callable[[Difficulty], object]) -> Item:
    choices = get_args(Difficulty)
    return Item(
        "Difficulty",
        value=now.capitalize(),
        help=DIFFICULTY_HELP[now],
        adjust=lambda step: choose(choices[(choices.index(now) + step) % len(choices)]),
    )


def _choice(
    store: SettingsStore, name: str, choices: tuple[object, ...], label: str, value: str, about: str
) -> Item:
    def adjust(step: int) -> None:
        now = getattr(store.current, name)
        index = choices.index(now) if now in choices else 0  # a file may hold a scale between the steps
        store.change(**{name: choices[(index + step) % len(choices)]})

    return Item(label, value=value, help=about, adjust=adjust)


def _switch(store: SettingsStore, name: str, label: str, about: str) -> Item:
    return _choice(store, name, (False, True), label, "On" if getattr(store.current, name) else "Off", about)


def _slider(store: SettingsStore, name: str, label: str, pattern: str, about: str) -> Item:
    (low, high, step), now = RANGES[name], getattr(store.current, name)

    def set_to(value: float) -> None:
        store.change(**{name: round(min(max(round(value / step) * step, low), high), 2)})

    return Item(
        label,
        value=pattern.format(now),
        help=about,
        adjust=lambda steps: set_to(now + steps * step),
        fraction=(now - low) / (high - low),
        slide=lambda fraction: set_to(low + fraction * (high - low)),
    )
