"""Opens a saved walk, and ties it back to the level that it came from."""

import dataclasses
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from brodilka.content.kit import gather_species
from brodilka.content.level.files import bundled_levels, own_levels
from brodilka.core.errors import BadInput
from brodilka.play.user_files import read_or_set_aside, save_path
from brodilka.sim.world import World


def open_walk(save: Path, likely_level: Path, report: Callable[[str], object]) -> World | None:
    """A save holds no paths. Where its level is still to be found, its species files reload as before."""
    world = read_or_set_aside(save, World.load, report)
    levels = (likely_level, *bundled_levels().values(), *own_levels())
    if world and (origin := next((path for path in levels if save_path(path) == save), None)):
        level = replace(world.kit.level, path=origin)
        with suppress(BadInput):  # the save plays without them
            world.kit = dataclasses.replace(world.kit, level=level, sources=gather_species(level)[1])
    return world
