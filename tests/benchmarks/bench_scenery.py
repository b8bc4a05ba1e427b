"""How long scenery takes to build, and to follow an edit."""

import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace as replace_in_kit
from multiprocessing import get_context
from typing import get_args

from msgspec.structs import replace

from brodilka.content.kit import gather
from brodilka.content.level.files import load_level
from brodilka.content.level.objects import Box, Prop, PropKind
from brodilka.view.engine import open_window
from brodilka.view.scenery import Scenery

OBJECTS = 2000
EDITS = 30


def rows() -> Iterator[tuple[str, str, str]]:
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        build, edit, sculpt = pool.submit(measure).result()
    yield "building the valley's scenery", f"{build:.2f} s", "0.7 s"
    yield f"redrawing a moved object among {OBJECTS:,}, at worst", f"{edit * 1000:.0f} ms", "15 ms"
    yield "redrawing the valley's sculpted terrain", f"{sculpt * 1000:.0f} ms", "50 ms"


def measure():
    app = open_window("benchmark", offscreen=True)
    kit = gather(load_level("valley"))
    started = time.process_time()
    scenery = Scenery(app.render, "low")
    scenery.show(kit)
    scenery.update(0, None)
    build = time.process_time() - started

    objects, kinds = list(kit.level.objects), get_args(PropKind)
    for number in range(OBJECTS - len(objects)):
        at = (number * 37 % 130 - 65, 1, number * 53 % 127 - 65)
        prop = Prop(position=at, kind=kinds[number % len(kinds)], seed=number)
        objects.append(Box(position=at, size=(1, 1, 1)) if number % 3 else prop)

    def lift(index):
        x, y, z = objects[index].position
        return edit(index, position=(x, y + 0.1, z))

    def sculpt(row):
        heights = list(objects[0].heights)
        heights[row] = (*heights[row][:40], 5.0, *heights[row][41:])
        return edit(0, heights=tuple(heights))

    def edit(index, **changes):
        objects[index] = replace(objects[index], **changes)
        edited = replace_in_kit(kit, level=replace(kit.level, objects=tuple(objects)))
        started = time.process_time()
        scenery.show(edited)
        return time.process_time() - started

    lift(-1)
    return (
        build,
        max(lift(-number) for number in range(1, EDITS)),
        statistics.median(map(sculpt, range(20, 25))),
    )
