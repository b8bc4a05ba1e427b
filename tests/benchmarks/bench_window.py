"""The window: time to the first frame, frames a second, the menus' waits, and what restarts leave behind."""

import gc
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).parents[2]
SECONDS_AT_EACH_VIEWPOINT = 3
WARM_UP_FRAMES = 22
RESTARTS, SETTLING_RESTARTS = 50, 5


def rows() -> Iterator[tuple[str, str, str]]:
    subprocess.run([sys.executable, "-m", "brodilka.sim.precompile"], cwd=ROOT, check=True)
    if os.environ.get("DISPLAY") or sys.platform != "linux":
        yield "first frame of the valley", time_start(), "2 s"
        with empty_cache() as empty:
            yield "first frame, with nothing cached", time_start(BRODILKA_CACHE=empty), "3 s"
        for level in "valley", "swarm":
            yield f"frames a second, {level}, while the brain compiles", while_compiling(level), "as after"
        for level in "valley", "ruin", "pass", "garden":
            yield frame_row(level, "low", 1280, 720, "20 in software")
        yield frame_row("swarm", "low", 1280, 720, "none")
        for level in "valley", "swarm":
            for what, seconds in measure("waits", level).items():
                yield f"{what}, {level}", f"{seconds:.2f} s", ""
        grown = measure("restarts")
        left = f"{grown['megabytes']:+.1f} MB, {grown['nodes']:+} nodes, {grown['objects']:+} Python objects"
        yield f"{RESTARTS} restarts", left, "flat"
    yield frame_row("valley", "high", 1920, 1080, "120 on a GPU", offscreen=True)
    yield frame_row("swarm", "high", 1920, 1080, "60 on a GPU", offscreen=True)


def frame_row(level, quality, width, height, budget, offscreen=False):
    found = measure("frame_rate", level, quality, width, height, offscreen)
    rates = "no OpenGL here"
    if found:
        rates = f"{found['mean']:.0f}; {found['worst']:.0f} at the worst viewpoint"
        rates += f"; at {found['scale']:.0%} of the width on average"
        rates += f"; {found['cost']:.0f} ms of processor time each ({found['renderer']})"
    return f"frames a second, {level}, {quality}, {width}×{height}", rates, budget


def empty_cache():
    """Deleting it stops the compiler."""
    return tempfile.TemporaryDirectory(ignore_cleanup_errors=True)


def while_compiling(level):
    with empty_cache() as empty:
        during = measure("first_start", level, BRODILKA_CACHE=empty)
    after = measure("first_start", level)
    return (
        f"{during['rate']:.0f}, against {after['rate']:.0f}; the world at {during['pace']:.0%} of its speed"
    )


def time_start(**env):
    started = time.time()
    land, life = (moment - started for moment in measure("first_frames", **env))
    return f"{land:.1f} s; with its creatures after {life:.1f} s"


def measure(job, *arguments, **env):
    """Run one of the functions below in a process of its own, with empty user folders."""
    with tempfile.TemporaryDirectory() as home:
        folders = {f"XDG_{kind}_HOME": home for kind in ("CONFIG", "DATA", "STATE")}
        command = [sys.executable, "-m", "tests.benchmarks.bench_window", job, json.dumps(arguments)]
        done = subprocess.run(
            command, cwd=ROOT, env=os.environ | folders | env, stdout=subprocess.PIPE, check=True
        )
    return json.loads(done.stdout)


def first_frames():
    """When the real command has drawn the title over the land, and when over the living valley."""
    from direct.task.TaskManagerGlobal import taskMgr

    from brodilka.cli import main
    from brodilka.view import engine

    moments, draw_now = [], engine.draw_now

    def note_the_time():
        engine.running_app().win.get_screenshot()  # waits until the frame is really there
        moments.append(time.time())

    def report(task):
        note_the_time()
        print(json.dumps(moments))
        sys.exit()

    engine.draw_now = lambda: (draw_now(), note_the_time())
    taskMgr.add(report, "report", sort=100)
    sys.argv[1:] = []
    main()


def frame_rate(level, quality, width, height, offscreen):
    """Whole frames in real time, with ticks, recording and HUD, turning once round at each viewpoint."""
    from panda3d.core import ClockObject, load_prc_file_data

    from brodilka import BadInput, World, load_level
    from brodilka.content.level.objects import Beacon, Spawn
    from brodilka.view.engine import open_window

    load_prc_file_data("", "sync-video false")
    try:
        window = open_window("Brodilka", (width, height), offscreen=offscreen)
    except BadInput:
        return None
    from brodilka.play.session import Session
    from brodilka.play.settings import Settings

    world = World(load_level(level), seed=1)
    session = Session(world, Settings(quality=quality))
    objects = world.kit.level.objects
    herd = max((thing for thing in objects if isinstance(thing, Spawn)), key=lambda spawn: spawn.count)
    beside_beacons = [thing.position for thing in objects if isinstance(thing, Beacon)]
    viewpoints = [
        tuple(world.player.position),
        herd.position,
        *((x, y + 1, z - 3) for x, y, z in beside_beacons),
    ]
    rates, costs, scales = [], [], []
    for viewpoint in viewpoints:
        world.player.place(viewpoint)
        for _ in range(WARM_UP_FRAMES):
            session.frame(ClockObject.get_global_clock().dt)
            window.step()
        frames, started = 0, time.perf_counter()
        last, worked = started, time.process_time()
        while (now := time.perf_counter()) - started < SECONDS_AT_EACH_VIEWPOINT:
            session.controls.heading = 360 * (now - started) / SECONDS_AT_EACH_VIEWPOINT
            session.frame(now - last)
            window.step()
            frames, last = frames + 1, now
            scales.append(session.resolution.scale)
        window.win.get_screenshot()
        rates.append(frames / (time.perf_counter() - started))
        costs.append((time.process_time() - worked) / frames * 1000)
    renderer = window.win.gsg.driver_renderer.partition(" (")[0]
    return {
        "mean": sum(rates) / len(rates),
        "worst": min(rates),
        "cost": sum(costs) / len(costs),
        "renderer": renderer,
        "scale": sum(scales) / len(scales),
    }


def first_start(level):
    """Standing at the start of the level, on low."""
    from panda3d.core import ClockObject

    from brodilka import World
    from brodilka.core.clock import TICK
    from brodilka.core.compiler import compile_in_background
    from brodilka.view.engine import open_window

    window = open_window("Brodilka")
    from brodilka.play.session import Session
    from brodilka.play.settings import Settings

    compile_in_background()
    session = Session(world := World(level, seed=1), Settings(quality="low"))
    for _ in range(WARM_UP_FRAMES):
        session.frame(ClockObject.get_global_clock().dt)
        window.step()
    frames, first_tick = 0, world.tick
    last = started = time.perf_counter()
    while (now := time.perf_counter()) - started < 2 * SECONDS_AT_EACH_VIEWPOINT:
        session.frame(now - last)
        window.step()
        frames, last = frames + 1, now
    return {"rate": frames / (now - started), "pace": (world.tick - first_tick) * TICK / (now - started)}


def open_app(level):
    from brodilka import load_level
    from brodilka.content.kit import gather
    from brodilka.view.engine import open_window

    window = open_window("Brodilka", sound=True)
    from brodilka.play.app import App

    return window, App(gather(load_level(level)))


def waits(level):
    """From choosing a menu's item to the next finished frame."""
    from brodilka.play.user_files import newest_save

    window, app = open_app(level)

    def wait_for(choose):
        started = time.perf_counter()
        choose()
        app.frame(0.03)
        window.step()
        window.win.get_screenshot()
        seconds = time.perf_counter() - started
        for _ in range(WARM_UP_FRAMES // 4):
            app.frame(0.03)
            window.step()
        return seconds

    wait_for(app.leave_for_title)
    choices = {
        "a new walk": lambda: app.choose_level(app.title_kit.level.path),
        "starting again": app.restart,
        "saving": lambda: app.autosave.save_now(),
        "saving and going to the title": app.leave_for_title,
        "continuing": lambda: app.continue_from(newest_save()),
        "changing level to the ruin": lambda: app.choose_level(Path("ruin")),
        "and on to the pass": lambda: app.choose_level(Path("pass")),
    }
    return {what: wait_for(choose) for what, choose in choices.items()}


def restarts():
    window, app = open_app("valley")
    app.choose_level(app.title_kit.level.path)

    def after(count):
        for _ in range(count):
            app.restart()
            for _ in range(3):
                app.frame(0.1)
                window.step()
        gc.collect()
        return {"megabytes": resident_megabytes(), "nodes": count_nodes(), "objects": len(gc.get_objects())}

    before, now = after(SETTLING_RESTARTS), after(RESTARTS)
    return {key: now[key] - before[key] for key in now}


def count_nodes():
    from ursina import camera

    return sum(root.get_top().count_num_descendants() for root in (camera, camera.ui))


def resident_megabytes():
    kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])
    return int(kilobytes) / 1024


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*json.loads(sys.argv[2]))))
