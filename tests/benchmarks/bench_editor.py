"""How soon an edit shows in the real window, with 2,000 objects in view and in the workshop."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from brodilka.content.level.objects import Box, Level, Prop, Spawn, Start, Terrain

OBJECTS = 2000
REPEATS = 9
SIDE = 180  # metres


def rows():
    from tests.windows import Desktop

    with tempfile.TemporaryDirectory() as home, Desktop(home) as desktop:
        editor = desktop.launch([sys.executable, "-m", __spec__.name], stdout=subprocess.PIPE, cwd=home)
        timings = json.loads(editor.communicate()[0])
    for name, (wall, processor, prepared) in timings.items():
        measured = f"{wall:.0f} ms; processor time {processor:.0f} ms, {prepared:.0f} of them before drawing"
        yield (
            name,
            measured,
            "" if "no edit" in name or "workshop" in name else "80 ms" if " 200" in name else "50 ms",
        )


def crowded_level():
    """Half blocks and half props, with a spawn in every fifty, on rolling ground."""
    rng = np.random.default_rng(1)
    objects = [Terrain(position=(0, 0, 0), size=(SIDE, SIDE), hills=1)]
    for number, (x, z) in enumerate(rng.uniform(-SIDE / 2, SIDE / 2, (OBJECTS - 1, 2)).round(1).tolist()):
        kind = ("tree", "pine", "rock", "bush")[number // 2 % 4]
        box = Box(position=(x, 1, z), size=(1.5, 2, 1.5), rotation=(0, number % 90, 0))
        thing = box if number % 2 == 0 else Prop(position=(x, 0, z), kind=kind, seed=number % 6)
        objects.append(
            Spawn(position=(x, 1, z), species="bug", count=5, radius=3) if number % 50 == 49 else thing
        )
    return Level(
        player=Start(position=(0, 2, 0)), objects=tuple(objects), path=Path("crowded.json").absolute()
    )


def measure():
    """The median time to the finished picture, its processor time, and the part of that before drawing."""
    from brodilka.content.species.files import bundled
    from brodilka.editor import edits, sculpting
    from brodilka.editor.document import Document
    from brodilka.editor.transforms import moved
    from brodilka.editor.window.launch import open_editor
    from brodilka.editor.workshop import changes
    from brodilka.editor.workshop.draft import Draft
    from brodilka.view.engine import running_app

    editor = open_editor(Document(crowded_level()))
    app, bench, marks = running_app(), editor.bench, []
    app.taskMgr.add(lambda task: marks.append(time.thread_time()) or task.cont, "before drawing", sort=49)

    def change(indices, how):
        bench.select(indices)
        bench.change("Edit", how)

    def delete():
        bench.select([len(bench.level.objects) - 1])
        bench.delete()

    def place():
        bench.edit("Place", *edits.add(bench.level, [Prop(position=(len(marks) % 50, 0, 0), kind="tree")]))

    kinds = {
        "no edit": lambda: None,
        "move a box": lambda: change([1], lambda thing: moved(thing, (0.5, 0, 0))),
        "move 20 objects": lambda: change(range(1, 21), lambda thing: moved(thing, (0.5, 0, 0))),
        "move 200 objects, in a drag": lambda: change(range(1, 201), lambda thing: moved(thing, (0.5, 0, 0))),
        "place a tree": place,
        "delete": delete,
        "undo": bench.document.undo,
        "sculpt": lambda: change([0], lambda it: sculpting.dab(it, sculpting.Brush(), np.zeros(3), 0.1, 0)),
    }

    def rest():
        while not (editor.viewport.frame_cache.held and editor.viewport.scenery.settled):
            app.step()
        app.step()

    def timed(edit, before=lambda: None):
        samples = []
        for _ in range(REPEATS):
            before()
            app.graphics_engine.flip_frame()
            start = np.array([time.perf_counter(), time.process_time(), time.thread_time()])
            edit()
            app.step()
            app.graphics_engine.flip_frame()
            samples.append([time.perf_counter(), time.process_time(), marks[-1]] - start)
        return (np.median(samples, axis=0) * 1000).tolist()

    editor.checks.keep_up = lambda *_: None  # they are another process's work
    timings = {}
    for name, edit in kinds.items():
        rest()
        timings[f"editor, {OBJECTS:,} objects: {name}"] = timed(edit)
    timings[f"editor, {OBJECTS:,} objects: move 200 objects, from rest"] = timed(
        kinds["move 200 objects, in a drag"], rest
    )

    editor.species_menu.show(Draft.copy(bundled("species")["bug"], Path("beetle.toml").absolute()))
    shop = editor.workshop
    shop.outfit.choose(next(iter(shop.outfit.shapes)))
    curve = "emotions", "fear", "when", "pain", 0, "to"
    pages = {
        "Looks": lambda: shop.outfit.set_fields("Move", {"at": (0, len(marks) % 50 / 100, 0.3)}),
        "Mind": lambda: changes.change(shop.bench.draft, "Drag", {curve: 0.3 + len(marks) % 50 / 100}),
    }
    for page, edit in pages.items():
        shop.turn_to(page)
        timings[f"workshop, a bug's {page}: no edit"] = timed(lambda: None)
        timings[f"workshop, a bug's {page}: an edit, loaded into the arena"] = timed(edit)
        shop.bench.check = lambda: None  # as in most frames of a drag
        timings[f"workshop, a bug's {page}: a frame of a drag"] = timed(edit)
        del shop.bench.check
    editor.checks.close()
    return timings


if __name__ == "__main__":
    print(json.dumps(measure()))
