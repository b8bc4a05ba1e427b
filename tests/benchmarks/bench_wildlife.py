"""What Wildlife adds to the frames of a stock Ursina window, on the crowd's field made of entities."""

import json
import math
import os
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from panda3d.core import GraphicsPipeSelection, RenderState, TransformState

from brodilka.core.clock import TICK
from brodilka.sim.precompile import rehearse
from tests.benchmarks.bench_crowd import printed
from tests.benchmarks.field import CIRCLE, SPEED, own_boxes

SECONDS, WARM_UP = 6, 2


def milliseconds(deed):
    start = time.thread_time()
    deed()
    return (time.thread_time() - start) * 1000


def measure(boxes, count):
    """In a process of its own. Nothing is rendered, so this is the time before drawing."""
    held = GraphicsPipeSelection.get_global_ptr().make_default_pipe()  # or a bare X server may reset
    from ursina import Entity, Ursina, application, camera

    from brodilka import Wildlife

    app, found = Ursina(size=(640, 360)), {}
    del held
    solids = [Entity(model="cube", position=box["center"], scale=box["size"]) for box in boxes]
    player = camera.parent = Entity(x=CIRCLE)
    camera.position, application.calculate_dt, time.dt = (0, 2, 0), False, 0
    rehearse()
    start, wildlife = time.thread_time(), Wildlife(solids, player)
    bugs = wildlife.spawn("bug", (0, 0, 0), count, boxes[0]["size"][0] * 0.71)
    found["start"] = time.thread_time() - start
    wildlife.on("seen", lambda event: None)
    (task,) = app.taskMgr.getTasksNamed("wildlife")

    def frames(seconds_each):
        time.dt, times = seconds_each, []
        for frame in range(round((WARM_UP + SECONDS) / seconds_each)):
            angle = frame * seconds_each * SPEED / CIRCLE
            player.position = CIRCLE * math.cos(angle), 0, CIRCLE * math.sin(angle)
            player.rotation_y = -math.degrees(angle)
            times.append(milliseconds(lambda: task.get_function()(task)))
            TransformState.garbage_collect()  # as the engine does once a frame
            RenderState.garbage_collect()
        times = times[round(WARM_UP / seconds_each) :]
        return np.mean(times), np.percentile(times, 99)

    found["at 35"] = frames(TICK)
    if count == 1000:
        found["at 60"] = frames(1 / 60)
        wildlife.add_solid(Entity(model="cube", position=(10, 1, 10 + time.time() % 5), scale=2))  # uncached
        found["solid"] = milliseconds(wildlife.step)
        for bug in bugs[:100]:
            bug.entity = Entity(model="cube")
        found["own"] = frames(TICK)
    print(json.dumps(found))


def rows():
    with tempfile.TemporaryDirectory() as scratch:
        layout, peers = Path(scratch, "field.json"), os.environ.get("BRODILKA_PEERS")
        field = printed(sys.executable, Path(peers, "field.py")) if peers else {"boxes": own_boxes()}
        layout.write_text(json.dumps(field))
        ours = printed(sys.executable, "-m", __name__, layout, "1000")
        for what, key in (("60 frames a second", "at 60"), ("a tick in each frame", "at 35")):
            yield f"Wildlife, 1,000 bugs, {what}", "{:.2f} ms, p99 {:.2f}".format(*ours[key]), "under 3 ms"
        yield (
            "the same with 100 of them as the host's entities",
            "{:.2f} ms, p99 {:.2f}".format(*ours["own"]),
            "",
        )
        yield "Wildlife on 501 entities, with its spawn", f"{ours['start']:.2f} s", ""
        yield "adding a solid to those", f"{ours['solid']:.0f} ms", ""
        for few in (100, 1000) if peers else ():
            peer = printed(sys.executable, Path(peers, "ursina_field.py"), layout, str(few), cwd=scratch)
            many = printed(sys.executable, "-m", __name__, layout, str(100 * few))
            measured = f"{many['at 35'][0]:.1f} ms; Ursina {peer['ms_per_tick']:.1f} ms"
            yield f"a tick of {100 * few:,} bugs in Wildlife, and of {few:,} in Ursina", measured, "no longer"


if __name__ == "__main__":
    measure(json.loads(Path(sys.argv[1]).read_text())["boxes"], int(sys.argv[2]))
