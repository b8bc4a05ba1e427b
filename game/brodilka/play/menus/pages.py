"""The title screen, the level list, the pause menu and the ending."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from brodilka.content.level.files import MAX_LEVEL_MEGABYTES, bundled_levels, levels_folder, own_levels
from brodilka.content.level.objects import Level
from brodilka.content.schema import parse_json
from brodilka.core.clock import TICK
from brodilka.core.errors import BadInput
from brodilka.core.files import read_bytes
from brodilka.play.menus.menu import Item, Page
from brodilka.play.menus.settings_pages import difficulty_item, settings_page
from brodilka.play.user_files import saved_level_name
from brodilka.sim.world import World

if TYPE_CHECKING:
    from brodilka.play.app import App
    from brodilka.play.session import Session

TAGLINE = "A walk among creatures who remember"
SETTINGS_HELP = "Mouse, keys, picture and sound."
SAVE_HELP = "Continue will bring you back to this moment."


def title_page(app: "App") -> Page:
    level = app.title_kit.level
    items = [
        Item(
            "New walk", partial(app.choose_level, level.path), _titled(level.path.stem), "Light every beacon."
        ),
        Item("Levels", partial(open_levels_page, app), help="The bundled ones, and your own."),
        difficulty_item(app),
        _link(app, "Settings", settings_page, SETTINGS_HELP),
        Item("Quit", app.quit, help="Until next time."),
    ]
    if save := app.save_to_continue():
        name = _titled(saved_level_name(save))
        items.insert(0, Item("Continue", partial(app.continue_from, save), name, "From where you left off."))
    return Page("Brodilka", items, ribbon=TAGLINE, stays=True)


def open_levels_page(app: "App") -> None:
    def item(path: Path, whose: str, about: str) -> Item:
        return Item(_listed_name(path), partial(app.choose_level, path), whose, about)

    folder = levels_folder()
    where = f"Your own levels go in {folder}"
    bundled = sorted(bundled_levels().values(), key=lambda path: path != app.title_kit.level.path)
    items = [item(path, "Bundled", where) for path in bundled]
    items += [item(path, "Yours", str(path.relative_to(folder))) for path in own_levels()]
    page = Page("Levels", [*items, Item("Back", app.menu.back, help=where)])
    app.menu.open(lambda: page)


def saved_walk_page(app: "App", saved: World, save: Path, start_again: Callable[[], object]) -> Page:
    items = [
        Item("Continue", partial(app.play, saved, save)),
        Item("Start again", start_again, help="The new walk will replace the saved one."),
        Item("Back", app.menu.back),
    ]
    return Page(level_name(saved.kit.level), items, ("You have a saved walk here.", progress(saved)))


def pause_page(app: "App", session: "Session") -> Page:
    items = [
        Item("Resume", app.menu.close, help=progress(session.world)),
        _link(app, "Settings", settings_page, SETTINGS_HELP),
        _link(app, "Start again", restart_page, "From the beginning of this level."),
        Item(
            "Save the recording", session.keep_recording, help="A replay of this walk, to watch or to send."
        ),
        Item("Save and go to the title", app.leave_for_title, help=SAVE_HELP),
        Item("Save and quit", app.quit, help=SAVE_HELP),
    ]
    return Page("Paused", items)


def restart_page(app: "App") -> Page:
    items = [Item("Keep this walk", app.menu.back), Item("Start again", app.restart)]
    return Page("Start again?", items, ("The beacons go out, and the creatures forget you.",))


def unsaved_page(app: "App", leave: Callable[[], object]) -> Page:
    items = [Item("Stay", app.menu.back), Item("Leave without saving", leave)]
    return Page("Not saved", items, ("This walk could not be saved.",))


def ending_page(app: "App", world: World) -> Page:
    title, sentences = world.game_master.verdict()
    items = [
        Item("Keep walking", app.menu.close, help=progress(world)),
        Item("Walk it another way", app.restart, help="Begin again, among creatures who have never met you."),
        Item("Title screen", app.leave_for_title, help=SAVE_HELP),
    ]
    return Page(title, items, tuple(sentences), "Every beacon burns. This is how you will be remembered.")


def progress(world: World) -> str:
    minutes, seconds = divmod(int(world.tick * TICK), 60)
    lit, total = len(world.quest.lit), len(world.quest.beacons)
    beacons = [f"{lit} of {total} beacons lit"] if total else []
    return "  ·  ".join([*beacons, f"{minutes}:{seconds:02}", world.difficulty.capitalize()])


def level_name(level: Level) -> str:
    return level.name or _titled(level.path.stem)


def _listed_name(path: Path) -> str:
    """Without checking the rest: a broken level is listed, and says what is wrong when it is chosen."""
    try:
        data = parse_json(read_bytes(path, MAX_LEVEL_MEGABYTES), str(path))
    except BadInput:
        data = None
    fields = data.items() if isinstance(data, dict) else ()
    name = next((value for key, value in fields if key.casefold() == "name"), "")
    return name if name and isinstance(name, str) else _titled(path.stem)


def _titled(stem: str) -> str:
    return stem[:1].upper() + stem[1:].replace("_", " ")


def _link(app: "App", label: str, page: Callable[["App"], Page], about: str) -> Item:
    return Item(label, partial(app.menu.open, partial(page, app)), help=about)
