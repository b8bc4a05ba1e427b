"""Opens a saved walk, and ties it back to the level that it came from."""

import dataclasses
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from msgspec.structs import replace

from brodilka.content.kit import gather_species
from brodilka.content.level.files import bundled_levels, load_level, own_levels
from brodilka.core.errors import BadInput, NewerFile
from brodilka.core.files import locate
from brodilka.play.user_files import is_save_of, read_or_set_aside, save_slots
from brodilka.sim.world import World


def open_walk(save: Path, likely_level: Path, report: Callable[[str], object]) -> World | None:
    """A save holds no paths. Where its level is still to be found, its species and its next level are too."""
    world = read_or_set_aside(save, World.load, report)
    if world is None:
        return None
    likely = likely_level, world.kit.level.path  # the second is in its pack, if it has one
    levels = chain(likely, bundled_levels().values(), own_levels(), _levels_after(likely_level))
    if origin := next((path for path in levels if is_save_of(save, path)), None):
        level = replace(world.kit.level, path=origin)
        with suppress(BadInput):
            level = replace(level, next=level.next and (load_level(origin).next or level.next))
        world.kit = dataclasses.replace(world.kit, level=level)
        with suppress(BadInput):  # the save plays without them
            world.kit = dataclasses.replace(world.kit, sources=gather_species(level)[1])
    return world


def _levels_after(path: Path) -> Iterator[Path]:
    seen = {path.resolve()}
    with suppress(BadInput):
        while onward := load_level(path).next:
            if (path := locate(path.parent, onward).resolve()) in seen:
                return
            seen.add(path)
            yield path


def open_walk_in(level: Path, report: Callable[[str], object]) -> tuple[World | None, Path]:
    """The level's saved walk, if it has one, and where walks in it are saved."""
    slots = save_slots(level)
    while True:
        try:
            return open_walk(save := next(slots), level, report), save
        except NewerFile as problem:
            report(f"{problem}\nIt is left as it is, and walks in this version are saved beside it.")
