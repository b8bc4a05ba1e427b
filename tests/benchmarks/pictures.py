"""Makes the pictures in the README and the player's pages: python -m tests.benchmarks.pictures"""

import numpy as np
from PIL import Image, ImageOps

from brodilka import Command, World, load_level
from brodilka.content.level.objects import Spawn
from brodilka.core.clock import TICK, TICKS_PER_SECOND
from brodilka.core.compass import facing
from brodilka.lab.pointing import look_at
from brodilka.sim.edits import AddCreatures
from brodilka.view.engine import open_window
from tests.windows import ROOT

IMAGES = ROOT / "docs" / "images"
DRAWN = (2560, 1440)  # and then shrunk, which smooths edges on any renderer
STILL, MOVING = (1280, 720), (576, 324)
COLOR_BITS = 6  # the other two are not missed, and are half of the file
TICKS_A_FRAME, WAVE_SECONDS = 2, 3
SETTLING_TICKS, CHARGE_TICKS = 4 * TICKS_PER_SECOND, 2 * TICKS_PER_SECOND


def main():
    window = open_window("Brodilka", DRAWN, offscreen=True)
    IMAGES.mkdir(exist_ok=True)
    save_still(valley(window), "valley.png")
    save_still(hud(window), "hud.png", (800, 450))
    save_still(party(window, "ruin", (-4.5, 0, -37), 13, "bug", shell="lantern"), "ruin.png", (800, 450))
    save_still(party(window, "pass", (0.5, 3, -98), 0, "goat"), "pass.png", (800, 450))
    save_animation(panic_wave(window), "panic.gif")


def valley(window):
    from brodilka.view.camera import aim, set_lens
    from brodilka.view.stage import Stage

    world, herd = settled_valley()
    stage = Stage(world, "high")
    set_lens(80)
    aim(herd + np.array([-2.5, 3.3, -12.3]), 9, -8.5)
    stage.draw(1, 0)
    picture = photograph(window)
    stage.destroy()
    return picture


def party(window, level, place, heading, species, **parts):
    """A few creatures ahead of the player's eye."""
    from brodilka.view.camera import aim, set_lens
    from brodilka.view.stage import Stage

    world = World(level, seed=1)
    ahead = np.insert(facing(heading), 1, 0)
    world.player.place(np.add(place, (0, 1, 0)))
    spawn = Spawn(
        position=tuple((place + 5.5 * ahead).tolist()), species=species, count=4, radius=2.5, **parts
    )
    world.apply(AddCreatures(spawn))
    world.spawn("bug", spawn.position, 6, 3)
    for _ in range(TICKS_PER_SECOND):
        world.step(Command(weapon="none", creep=True))
    stage = Stage(world, "high")
    set_lens(80)
    aim(world.player.position + np.array([0, 2.2, 0]), heading, -3)
    stage.draw(1, 0)
    picture = photograph(window)
    stage.destroy()
    return picture


def hud(window):
    """The player has fed the edge of the herd, and called those who ate."""
    from brodilka.play.session import Session
    from brodilka.play.settings import Settings

    world, herd = settled_valley()
    world.player.place(herd + np.array([0, 1, -12]))
    world.player.berries = 7
    for tick in range(14 * TICKS_PER_SECOND):
        world.step(Command(weapon="none", heading=0, pitch=-15, throw=None if tick % 140 else "berry"))
    fond = np.argsort(-world.creatures.opinion)[:6].tolist()
    session = Session(world, Settings(quality="high"), pilot=lambda _: look_at(world, fond[0]))
    world.call(fond)
    for _ in range(TICKS_PER_SECOND):
        session.frame(TICK)
    picture = photograph(window)
    session.destroy()
    return picture


def panic_wave(window):
    """The player runs in from under the camera, swinging. Only the nearest bugs see that.

    The wave itself is shown at a third of its speed.
    """
    from brodilka.view.camera import aim, set_lens
    from brodilka.view.stage import Stage

    world, herd = settled_valley()
    stage = Stage(world, "high")
    set_lens(72)
    aim(herd + np.array([0, 7, -16.5]), 0, -24)
    stage.draw(1, 0)
    frames = []
    for tick in range(round(WAVE_SECONDS / TICK)):
        stage.tick(world.step(Command(forward=tick < CHARGE_TICKS, heading=0, run=True, swing=True)))
        if tick % TICKS_A_FRAME == 0:
            stage.crowd.draw(1, tick * TICK)  # the land holds still, which keeps the file small
            frames.append(photograph(window).resize(MOVING, Image.BOX))
    stage.destroy()
    return frames


def settled_valley():
    world = World(load_level("valley"), seed=1)
    for _ in range(SETTLING_TICKS):
        world.step(Command(weapon="none"))
    world.step(Command(weapon="sword"))
    spawns = (thing for thing in world.kit.level.objects if isinstance(thing, Spawn))
    return world, np.array(max(spawns, key=lambda spawn: spawn.count).position)


def photograph(window):
    window.graphics_engine.render_frame()
    pixels = window.win.get_screenshot().get_ram_image_as("RGB")
    return Image.frombytes("RGB", DRAWN, bytes(pixels)).transpose(Image.FLIP_TOP_BOTTOM)


def save_still(picture, name, size=STILL):
    ImageOps.posterize(picture.resize(size, Image.LANCZOS), COLOR_BITS).save(IMAGES / name, optimize=True)


def save_animation(frames, name):
    """One palette and no dithering, so that a frame stores only the pixels that moved."""
    samples = Image.fromarray(np.concatenate(frames[::8]))
    palette = samples.quantize(159, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    durations = [700, *[TICKS_A_FRAME * TICK * 1000] * (len(rest) - 1), 700]
    first.save(IMAGES / name, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)


if __name__ == "__main__":
    main()
