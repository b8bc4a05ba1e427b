"""What a crowd costs to draw: draw calls, triangles, and the processor's time to prepare a frame."""

import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

COUNTS = (1_000, 10_000)
ROOM = 1.5  # square metres for each bug
TICKS, WARM_UP, FRAMES = 200, 35, 10


def rows() -> Iterator[tuple[str, str, str]]:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        yield from process.submit(measure).result()


def measure():
    from brodilka.view.engine import open_window

    app = open_window("Drawing", offscreen=True)
    crowds = [(count, quality) for count in COUNTS for quality in ("low", "high")]
    return [*(row for crowd in crowds for row in measure_crowd(app, *crowd)), *measure_rigs(app)]


def measure_rigs(app):
    from brodilka.content.species.files import load_species
    from tests.rigs import beast

    with TemporaryDirectory() as folder:
        (path := Path(folder, "fox.toml")).write_text('base = "bug"\nmodel = "fox.glb"\nheight = 0.5')
        for splits in (2, 5, 4):
            beast(("Idle", "Walk", "Run", "Eat", "Attack", "Death"), splits=splits).write(
                path.with_suffix(".glb")
            )
            taken = milliseconds(lambda: load_species(path))
            yield f"Baking a glTF model of {96 * 4**splits:,} triangles", f"{taken:.0f} ms", ""
        for quality in ("low", "high"):
            yield from measure_crowd(app, min(COUNTS), quality, path)


def measure_crowd(app, count, quality, file=None):
    """Seen from within the herd's edge, so that most of it is in view."""
    from ursina import camera

    from brodilka.lab.testing import arena, spawn
    from brodilka.view.creatures import CreatureRenderer
    from brodilka.view.creatures.detail import BUDGETS
    from tests.view.creature_studio import drawn

    radius = (count * ROOM / 3.14) ** 0.5
    herd = spawn((0, 0, 0), file.stem if file else "bug", count=count, radius=radius)
    world = arena(herd, player=(0, 0, -0.8 * radius), floor=2.4 * radius, species=[file] if file else [])
    camera.position, camera.rotation_x, camera.fov = (0, 1.6, -0.8 * radius), 8, 90
    crowd = CreatureRenderer(app.render, world, quality)
    stages = (world.step, crowd.tick, lambda: crowd.draw(0.5, 1.0))
    times = [[milliseconds(stage) for stage in stages] for _ in range(WARM_UP + TICKS)]
    tick, follow, draw = map(median, zip(*times[WARM_UP:], strict=True))
    calls, triangles = drawn(crowd.node)
    what = f"{count:,} {'glTF creatures' if file else 'bugs'} on {quality}"
    yield f"Draw calls, {what}", str(calls), f"at most {crowd.node.get_num_children()} at any count"
    yield f"Creature triangles, {what}", f"{triangles:,}", f"{BUDGETS[quality].triangles:,}"
    yield (
        f"Preparing a frame, {what}",
        f"{draw:.2f} ms, and {follow:.2f} ms after a tick",
        f"under a tick, {tick:.2f} ms" if count == max(COUNTS) else "",
    )
    app.graphics_engine.render_frame()
    app.graphics_engine.render_frame()
    started = time.process_time()  # of all threads, since software draws on several
    for _ in range(FRAMES):
        app.graphics_engine.render_frame()
    yield f"Drawing a frame, {what}", f"{1000 * (time.process_time() - started) / FRAMES:.0f} ms", ""
    crowd.destroy()


def milliseconds(work):
    started = time.thread_time()
    work()
    return 1000 * (time.thread_time() - started)
