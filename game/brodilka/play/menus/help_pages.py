"""The pages that remind the player of the controls, and of what the symbols over creatures mean."""

from collections.abc import Callable
from functools import partial

from brodilka.play.input.controls import action_labels
from brodilka.play.menus.drawing import Legend
from brodilka.play.menus.menu import Item, Menu, Page
from brodilka.play.menus.settings_pages import buttons_page, keys_page
from brodilka.play.settings import SettingsStore
from brodilka.view.moods.moods import Mood

CONTROLS = {
    "move": "Walk",
    "run": "Run",
    "jump": "Jump",
    "creep": "Creep, unheard and hard to see",
    "dodge": "Dodge the way you walk, or back",
    "swing": "Swing; hold for a flame",
    "switch": "Switch weapon",
    "call": "Call one, or all who are with you",
    "send": "Send them to a spot, or at a foe",
    "berry": "Throw a berry, to feed or lure",
    "stone": "Throw a stone, to make a noise",
    "sheathe": "Put the weapon away, or draw it",
    "drop": "Put down what you carry",
}
SYMBOLS: dict[Mood, str] = {
    "with_you": "With you",
    "sent": "Going or waiting where you sent it",
    "fond": "Fond of you: try calling it",
    "eating": "After a berry",
    "hungry": "Hungry: it stops for grass",
    "refusing": "It refuses",
    "stuck": "It cannot get there",
    "wary": "Wary",
    "afraid": "Afraid",
    "angry": "Angry",
    "grieving": "Grieving for its kin",
    "suspicious": "Looking into a noise, or for you",
    "alerted": "It has seen you",
}


def controls_item(menu: Menu, store: SettingsStore, warn: Callable[[str], object]) -> Item:
    open_page = partial(menu.open, partial(controls_page, menu, store, warn))
    return Item("Controls", open_page, help="The keys, and what the symbols over creatures mean.")


def controls_page(menu: Menu, store: SettingsStore, warn: Callable[[str], object]) -> Page:
    labels = action_labels(store.current.keys, store.current.buttons, menu.is_on_gamepad)
    rebind = partial(buttons_page if menu.is_on_gamepad else keys_page, menu, store, warn)
    items = [
        Item("Back", menu.back),
        Item("What the symbols mean", partial(menu.open, partial(symbols_page, menu))),
        Item("Change the controls", partial(menu.open, rebind)),
    ]
    legend = tuple(Legend(does, key=labels[it]) for it, does in CONTROLS.items())
    return Page("Controls", items, legend=legend)


def symbols_page(menu: Menu) -> Page:
    legend = tuple(Legend(words, mood=mood) for mood, words in SYMBOLS.items())
    return Page("Symbols", [Item("Back", menu.back)], legend=legend)
