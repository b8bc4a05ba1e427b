"""The title screen, the level list, the pause menu and the ending."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from brodilka.content.level.files import bundled_levels, levels_folder, own_levels
from brodilka.content.level.objects import Level
from brodilka.core.clock import TICK
from brodilka.core.exported import GAME, TITLE
from brodilka.play.menus.level_list import journeys, listed_level, titled
from brodilka.play.menus.menu import Item, Menu, Page
from brodilka.play.user_files import saved_level_name
from brodilka.sim.world import World

Action = Callable[[], object]

TAGLINE = "A walk among creatures who remember"
ALONE_HELP = "Begin here alone, with no companions and no name."
SAVE_HELP = "Continue will bring you back to this moment."


def title_page(
    menu: Menu,
    level: Path,
    save: Path | None,
    options: list[Item],
    *,
    choose_level: Callable[[Path], object],
    continue_from: Callable[[Path], object],
    quit: Action,
) -> Page:
    open_levels = partial(open_levels_page, menu, level, choose_level)
    items = [
        Item("New walk", partial(choose_level, level), titled(level.stem), "Light every beacon."),
        Item("Levels", open_levels, help="The bundled ones, and your own."),
        *options,
        Item("Quit", quit, help="Until next time."),
    ]
    if save:
        name = titled(saved_level_name(save))
        items.insert(0, Item("Continue", partial(continue_from, save), name, "From where you left off."))
    return Page(TITLE, items, ribbon="Made with Brodilka" if GAME else TAGLINE, stays=True)


def open_levels_page(menu: Menu, first: Path, choose_level: Callable[[Path], object]) -> None:
    folder = levels_folder()
    where = f"Your own levels go in {folder}"
    items = []
    for journey in journeys(sorted(bundled_levels().values(), key=lambda path: path != first)):
        for number, (path, name, _) in enumerate(journey, 1):
            part = f"The journey, {number} of {len(journey)}" if len(journey) > 1 else "Bundled"
            items.append(Item(name, partial(choose_level, path), part, ALONE_HELP if number > 1 else where))
    items += [
        Item(name, partial(choose_level, path), "Yours", str(path.relative_to(folder)))
        for journey in journeys(own_levels())
        for path, name, _ in journey
    ]
    page = Page("Levels", [*items, Item("Back", menu.back, help=where)])
    menu.open(lambda: page)


def saved_walk_page(menu: Menu, saved: World, resume: Action, start_again: Action) -> Page:
    items = [
        Item("Continue", resume),
        Item("Start again", start_again, help="The new walk will replace the saved one."),
        Item("Back", menu.back),
    ]
    return Page(level_name(saved.kit.level), items, ("You have a saved walk here.", progress(saved)))


def pause_page(
    menu: Menu,
    world: World,
    options: list[Item],
    *,
    go_on: Action,
    go_back: Action,
    restart: Action,
    keep_recording: Action,
    leave_for_title: Action,
    quit: Action,
) -> Page:
    ask_to_restart = partial(menu.open, partial(restart_page, menu, restart))
    items = [
        Item("Resume", menu.close, help=progress(world)),
        *_next_level_item(world, go_on),
        Item("Back to the last beacon", go_back, help="Or to the start, if none is lit. You lose nothing."),
        *options,
        Item("Start again", ask_to_restart, help="From the beginning of this level."),
        Item("Save the recording", keep_recording, help="A replay of this walk, to watch or to send."),
        Item("Save and go to the title", leave_for_title, help=SAVE_HELP),
        Item("Save and quit", quit, help=SAVE_HELP),
    ]
    return Page("Paused", items)


def restart_page(menu: Menu, restart: Action) -> Page:
    items = [Item("Keep this walk", menu.back), Item("Start again", restart)]
    return Page("Start again?", items, ("The beacons go out, and the creatures forget you.",))


def unsaved_page(menu: Menu, leave: Action) -> Page:
    items = [Item("Stay", menu.back), Item("Leave without saving", leave)]
    return Page("Not saved", items, ("This walk could not be saved.",))


def ending_page(menu: Menu, world: World, go_on: Action, restart: Action, leave_for_title: Action) -> Page:
    title, sentences = world.game_master.verdict()
    items = [
        *_next_level_item(world, go_on),
        Item("Keep walking", menu.close, help=progress(world)),
        Item("Walk it another way", restart, help="Begin this level again."),
        Item("Title screen", leave_for_title, help=SAVE_HELP),
    ]
    quest, usual = world.quest, "You have won." if world.quest.won else "Every beacon burns."
    words = " ".join(filter(None, [quest.last_words, world.kit.level.ending]))
    lead = (
        "This is the word that runs ahead of you."
        if world.kit.level.next
        else "This is how you will be remembered."
    )
    return Page(title, items, tuple(sentences), words or f"{usual} {lead}")


def _next_level_item(world: World, go_on: Action) -> list[Item]:
    level = world.kit.level
    if not (world.quest.finished and level.next):
        return []
    name = listed_level(level.path.parent / level.next).name
    return [Item("Next level", go_on, name, "Those who are with you come too.")]


def lost_page(world: World, restart: Action, leave_for_title: Action) -> Page:
    items = [Item("Try again", restart, help=progress(world)), Item("Title screen", leave_for_title)]
    return Page(
        "You have lost", items, (world.quest.last_words,) if world.quest.last_words else (), stays=True
    )


def progress(world: World) -> str:
    minutes, seconds = divmod(int(world.tick * TICK), 60)
    lit, total = len(world.quest.lit), len(world.quest.beacons)
    beacons = [f"{lit} of {total} beacons lit"] if total else []
    return "  ·  ".join([*beacons, f"{minutes}:{seconds:02}", world.difficulty.capitalize()])


def level_name(level: Level) -> str:
    return level.name or titled(level.path.stem)
