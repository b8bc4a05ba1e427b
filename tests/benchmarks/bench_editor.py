"""How soon an edit shows in the real window, with 2,000 objects in view and in the workshop."""

import gc
import json
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np

from brodilka.content.level.objects import Box, Level, Prop, Spawn, Start, Terrain

OBJECTS = 2000
REPEATS, FEW_REPEATS, DRAG_FRAMES = 9, 3, 30
SIDE = 180  # metres
TARGETS = {"move 200": "80 ms"} | dict.fromkeys(
    ("move a", "move 20 ", "place", "delete", "undo one", "sculpt"), "50 ms"
)


def rows():
    from tests.windows import Desktop

    with tempfile.TemporaryDirectory() as home, Desktop(home) as desktop:
        editor = desktop.launch([sys.executable, "-m", __spec__.name], stdout=subprocess.PIPE, cwd=home)
        timings = json.loads(editor.communicate()[0])
    for name, (wall, processor, prepared) in timings.items():
        measured = f"{wall:.0f} ms; processor time {processor:.0f} ms, {prepared:.0f} of them before drawing"
        yield name, measured, next((limit for edit, limit in TARGETS.items() if f": {edit}" in name), "")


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


class Stopwatch:
    """Takes the median time to the finished picture, its processor time, and the part before drawing."""

    def __init__(self, app):
        self.timings, self.frames = {}, []
        self._app = app
        app.taskMgr.add(self._note_frame, "before drawing", sort=49)

    def time(self, name, action, before=lambda: None, repeats=REPEATS, pick=np.median):
        samples = []
        for _ in range(repeats):
            before()
            self._app.graphics_engine.flip_frame()
            start = np.array([time.perf_counter(), time.process_time(), time.thread_time()])
            action()
            self._app.step()
            self._app.graphics_engine.flip_frame()
            samples.append([time.perf_counter(), time.process_time(), self.frames[-1]] - start)
        self.timings[name] = (pick(samples, axis=0) * 1000).tolist()

    def _note_frame(self, task):
        self.frames.append(time.thread_time())
        return task.cont


def time_the_level(editor, app, watch):
    from brodilka.editor import edits, sculpting
    from brodilka.editor.transforms import moved
    from brodilka.editor.window.editor import SETTLE_SECONDS

    bench, path = editor.bench, editor.bench.level.path

    def timed(name, *arguments, **options):
        watch.time(f"editor, {OBJECTS:,} objects: {name}", *arguments, **options)

    def rest():
        """What was carried has landed, and the shadows have followed."""
        app.step()
        time.sleep(SETTLE_SECONDS)
        app.step()
        while not (editor.viewport.frame_cache.held and editor.viewport.scenery.settled):
            app.step()
        app.step()

    def change(indices, how):
        bench.select(indices)
        bench.change("Edit", how)

    def move(count):
        change(range(1, count + 1), lambda thing: moved(thing, (0.5, 0, 0)))

    def delete():
        bench.select([len(bench.level.objects) - 1])
        bench.delete()

    def place():
        tree = Prop(position=(len(watch.frames) % 50, 0, 0), kind="tree")
        bench.edit("Place", *edits.add(bench.level, [tree]))

    def wait_for_shadows():
        move(1)
        app.step()
        time.sleep(SETTLE_SECONDS)

    def copy():
        bench.select(range(1, 201))
        bench.copy()
        rest()

    def play():
        editor.play(from_pointer=True)
        while not editor.playtest:
            app.step()

    def open_another():
        editor.file_menu.new()
        rest()

    kinds = {
        "no edit": lambda: None,
        "move a box": partial(move, 1),
        "move 20 objects": partial(move, 20),
        "move 200 objects, in a drag": partial(move, 200),
        "place a tree": place,
        "delete": delete,
        "undo one": bench.document.undo,
        "sculpt": lambda: change([0], lambda it: sculpting.dab(it, sculpting.Brush(), np.zeros(3), 0.1, 0)),
    }
    for name, edit in kinds.items():
        rest()
        timed(name, edit)
    timed("move 200 objects, from rest", partial(move, 200), rest)
    timed("the frame in which shadows follow", lambda: None, wait_for_shadows, FEW_REPEATS)
    timed("paste 200", lambda: bench.paste(np.array([len(watch.frames) % 9, 0, 3.0])), copy, FEW_REPEATS)
    timed("undo a paste", bench.document.undo, rest, FEW_REPEATS)
    rest()
    timed("select all", bench.select_all, lambda: bench.select(()))
    bench.document.save()
    timed("save", editor.file_menu.save, partial(move, 1), FEW_REPEATS)
    timed("open", partial(editor.file_menu.open, path), open_another, FEW_REPEATS)
    timed("play from the pointer", play, rest, 1)


def time_the_workshop(editor, watch):
    from brodilka.content.species.files import bundled
    from brodilka.editor.workshop import changes
    from brodilka.editor.workshop.draft import Draft

    editor.species_menu.show(Draft.copy(bundled("species")["bug"], Path("beetle.toml").absolute()))
    shop = editor.workshop
    shop.outfit.choose(next(iter(shop.outfit.shapes)))
    curve = "emotions", "fear", "when", "pain", 0, "to"
    pages = {
        "Looks": lambda: shop.outfit.set_fields("Move", {"at": (0, len(watch.frames) % 50 / 100, 0.3)}),
        "Mind": lambda: changes.change(shop.bench.draft, "Drag", {curve: 0.3 + len(watch.frames) % 50 / 100}),
    }
    for page, edit in pages.items():
        shop.turn_to(page)
        name = f"workshop, a bug's {page}"
        watch.time(f"{name}: no edit", lambda: None)
        watch.time(f"{name}: an edit, loaded into the arena", edit)
        with patch.object(type(shop), "is_dragging", True):
            watch.time(f"{name}: a frame of a drag", edit, repeats=DRAG_FRAMES)
            watch.time(f"{name}: the worst frame of a drag", edit, repeats=DRAG_FRAMES, pick=np.max)


def measure():
    from brodilka.cli import NEW_OBJECTS
    from brodilka.editor.document import Document
    from brodilka.editor.window.launch import open_editor
    from brodilka.view.engine import running_app

    gc.set_threshold(NEW_OBJECTS)
    editor = open_editor(Document(crowded_level()))
    editor.checks.keep_up = lambda *_: None  # they are another process's work
    watch = Stopwatch(running_app())
    time_the_workshop(editor, watch)
    editor.species_menu.show(None)
    time_the_level(editor, running_app(), watch)
    editor.checks.close()
    return watch.timings


if __name__ == "__main__":
    print(json.dumps(measure()))
