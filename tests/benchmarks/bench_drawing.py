"""What a crowd costs to draw: draw calls, triangles, and the processor's time to prepare a frame."""

import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from statistics import median

COUNTS = (1_000, 10_000)
ROOM = 1.5  # square metres for each bug
TICKS, WARM_UP = 200, 35


def rows() -> Iterator[tuple[str, str, str]]:
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        yield from process.submit(measure).result()


def measure():
    from brodilka.view.engine import open_window

    app = open_window("Drawing", offscreen=True)
    return [
        row for count in COUNTS for quality in ("low", "high") for row in measure_crowd(app, count, quality)
    ]


def measure_crowd(app, count, quality):
    """Seen from within the herd's edge, so that most of it is in view."""
    from ursina import camera

    from brodilka.lab.testing import arena, spawn
    from brodilka.view.creatures import CreatureRenderer
    from brodilka.view.creatures.detail import BUDGETS
    from tests.view.creature_studio import drawn

    radius = (count * ROOM / 3.14) ** 0.5
    world = arena(
        spawn((0, 0, 0), count=count, radius=radius), player=(0, 0, -0.8 * radius), floor=2.4 * radius
    )
    camera.position, camera.rotation_x, camera.fov = (0, 1.6, -0.8 * radius), 8, 90
    crowd = CreatureRenderer(app.render, world, quality)
    stages = (world.step, crowd.tick, lambda: crowd.draw(0.5, 1.0))
    times = [[milliseconds(stage) for stage in stages] for _ in range(WARM_UP + TICKS)]
    tick, follow, draw = map(median, zip(*times[WARM_UP:], strict=True))
    calls, triangles = drawn(crowd.node)
    what = f"{count:,} bugs on {quality}"
    yield f"Draw calls, {what}", str(calls), f"at most {crowd.node.get_num_children()} at any count"
    yield f"Creature triangles, {what}", f"{triangles:,}", f"{BUDGETS[quality].triangles:,}"
    yield (
        f"Preparing a frame, {what}",
        f"{draw:.2f} ms, and {follow:.2f} ms after a tick",
        f"under a tick, {tick:.2f} ms" if count == max(COUNTS) else "",
    )
    crowd.destroy()


def milliseconds(work):
    started = time.thread_time()
    work()
    return 1000 * (time.thread_time() - started)
