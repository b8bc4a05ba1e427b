"""Photographs scenery. A process can open only one window, so tests call these in a process of their own."""

import time
from pathlib import Path

import numpy as np

from brodilka.content.kit import gather
from brodilka.content.level.objects import Level, Start
from brodilka.view.engine import open_window, running_app
from brodilka.view.scenery import Scenery
from brodilka.view.scenery.scenery import SETTLE_SECONDS

WIDTH, HEIGHT = 320, 240
FROM_ABOVE = ((0, 14, 0), (90, 0, 0))  # +X is to the right and +Z is up the picture; 20 pixels a metre
FROM_THE_SOUTH = ((0, 1.6, -8), (0, 0, 0))


def open_studio():
    from ursina import camera

    open_window("studio", (WIDTH, HEIGHT), offscreen=True)
    camera.fov = np.degrees(2 * np.arctan(8 / 14))


def kit_of(objects, light=None, **fields):
    return gather(Level(player=Start(position=(0, 0, -15)), objects=tuple(objects), light=light, **fields))


def photograph(
    *versions, view=FROM_ABOVE, quality="low", seconds=0, world=None, respect_hidden=False, light=None
):
    """The last of several lists of objects, each shown as an edit of the one before."""
    from ursina import camera, scene

    camera.position, camera.rotation = view
    scenery = Scenery(scene, quality)
    for number, objects in enumerate(versions):
        scenery.show(kit_of(objects, light), respect_hidden=respect_hidden)
        time.sleep(SETTLE_SECONDS if number else 0)
        for _ in range(60):  # grass is sown again a tile a frame
            scenery.update(seconds, world)
        running_app().step()
    return _last_picture(scenery)


def first_view(*levels, view):
    """The last of several levels, shown one after another for a moment each."""
    from ursina import camera, scene

    camera.position, camera.rotation = view
    scenery = Scenery(scene, "low")
    for number, objects in enumerate(levels):
        scenery.show(kit_of(objects, path=Path(f"{number}.json")))
        scenery.update(0, None)
        running_app().step()
    return _last_picture(scenery)


def _last_picture(scenery):
    running_app().step()  # llvmpipe's vertex stage sees a new shadow map a frame late
    pixels = running_app().win.get_screenshot().get_ram_image_as("RGB")
    scenery.destroy()
    return np.frombuffer(bytes(pixels), np.uint8).reshape(HEIGHT, WIDTH, 3)[::-1].astype(int)


def photograph_after(objects, commands, **options):
    """The scenery of a world that has been played."""
    from brodilka import World

    world = World(kit_of(objects), seed=1)
    for command in commands:
        world.step(command)
    return photograph(objects, world=world, **options)


def leftovers(objects):
    """How many more nodes and buffers there are after showing and destroying scenery three times."""
    app = running_app()

    def count():
        return app.render.count_num_descendants() + app.graphics_engine.get_num_windows()

    before = count()
    for _ in range(3):
        photograph(objects)
    return count() - before


def nodes_rebuilt(before, after):
    """How many drawn nodes an edit replaces, and how many there are."""
    from ursina import scene

    scenery = Scenery(scene, "low")
    scenery.show(kit_of(before))
    old = set(scenery.root.find_all_matches("**/+GeomNode"))
    scenery.show(kit_of(after))
    new = set(scenery.root.find_all_matches("**/+GeomNode"))
    scenery.destroy()
    return len(new - old), len(new)
