"""Runs every kernel once in a tiny world, which leaves them compiled in the user's cache."""

from brodilka.content.level.objects import Box, Level, Plate, Spawn, Start
from brodilka.core.kernel_cache import mark_compiled
from brodilka.sim.world import World


def rehearse() -> None:
    floor, bug = Box(position=(0, -0.5, 0), size=(20, 1, 20)), Spawn(position=(-8, 0, 8), species="bug")
    plate = Plate(position=(0, 0, 0))
    world = World(Level(player=Start(position=(0, 0, -9)), objects=(floor, bug, plate)))
    world.step()
    mark_compiled()


def main() -> None:
    rehearse()


if __name__ == "__main__":
    main()
