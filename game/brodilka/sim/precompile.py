"""Runs every kernel once in a tiny world, which leaves them compiled in the user's cache."""

import gc
import sys

from brodilka.content.level.light import Light
from brodilka.content.level.objects import Box, Level, Plate, Spawn, Start
from brodilka.core.compiler import COMPILER, compilers_turn, ensure_shared_cache, stopping_when_useless
from brodilka.core.kernel_cache import is_compiled, mark_compiled
from brodilka.nav.passability import build_of
from brodilka.nav.survey import survey
from brodilka.sim.world import World

LONGEST_GLANCE = 1.0  # seconds for which a process may hold the lock just to see whether it is free


def rehearse() -> World:
    COMPILER.is_ready = True
    floor, bug = Box(position=(0, -0.5, 0), size=(20, 1, 20)), Spawn(position=(-8, 0, 8), species="bug")
    plate = Plate(position=(0, 0, 0))
    world = World(Level(player=Start(position=(0, 0, -9)), light=Light(), objects=(floor, bug, plate)))
    world.step()
    mark_compiled()
    return world


def compile_now() -> None:
    """For other processes to find."""
    if not is_compiled():
        ensure_shared_cache()
        rehearse()


def main(*, unless_begun: bool = False) -> None:
    """As a process of its own. It waits for a compiler that is at work already, or leaves all to that."""
    gc.set_threshold(200_000)  # the compiler makes millions of objects, and keeps most
    with compilers_turn(LONGEST_GLANCE if unless_begun else -1) as is_ours:
        if is_ours:
            with stopping_when_useless():
                walk_map = rehearse().ground.walk_map
                # No tick waits for this one, but `check` and the editor would.
                survey(walk_map, build_of(0.3, 1, 0, 0, 0), (0, 0), (8, 8))


if __name__ == "__main__":
    main(unless_begun="--unless-begun" in sys.argv)
