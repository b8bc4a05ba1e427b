"""What recording, rewinding, saving and loading cost."""

import math
import statistics
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from brodilka import Command, World
from brodilka.core.files import MEGABYTE
from brodilka.inspector.playback import Playback
from brodilka.lab.testing import arena, spawn
from brodilka.sim.recording import REWIND_MEGABYTES, REWIND_TICKS, Recorder

AREA_EACH = 4.0  # square metres
RUN_TICKS = REWIND_TICKS + 350
SEEK_EVERY = 29  # ticks, so that some seeks land just before a keyframe
SEEKS = 24


def rows() -> Iterator[tuple[str, str, str]]:
    for count in (1_000, 10_000):
        crowd = f"{count:,} creatures"
        recorder, share = record(count)
        yield f"recording's share of a tick, {crowd}", f"{share:.1%}", "5%"
        yield (
            f"rewind buffer, {crowd}",
            f"{recorder.rewind_bytes / MEGABYTE:.0f} MB",
            f"{REWIND_MEGABYTES} MB",
        )
        with TemporaryDirectory() as folder:
            for name, thing in (("a save", recorder.world), ("a 70 s replay", recorder)):
                path = Path(folder) / "file"
                saving, loading = timed(thing.save, path), timed(type(thing).load, path)
                size = path.stat().st_size / MEGABYTE
                yield (
                    f"writing and loading {name}, {crowd}",
                    f"{saving:.2f} s, {loading:.2f} s, {size:.1f} MB",
                    "",
                )
        seeks = [timed(recorder.seek, recorder.last_tick - SEEK_EVERY * back) for back in range(1, SEEKS)]
        seeks.append(timed(recorder.seek, recorder.last_tick - REWIND_TICKS))
        measured = f"{statistics.median(seeks):.3f} s median, {max(seeks):.3f} s at worst"
        yield f"a seek within the last minute, {crowd}", measured, "0.3 s" if count == 1_000 else ""
        frames, shown = scrub(recorder)
        measured = f"{statistics.median(frames):.0f} ms, {max(frames):.0f} at worst; {shown:.0%} move on"
        yield f"a frame's work while the timeline is dragged, {crowd}", measured, ""


def scrub(recorder):
    """The last minute, backward and then forward, in three seconds each at 30 frames a second."""
    recorder.seek(recorder.last_tick)
    playback, frames, ticks = Playback(recorder), [], [recorder.last_tick]
    first, last = playback.span
    back = [round(last - (last - first) * frame / 90) for frame in range(1, 91)]
    for tick in (*back, *reversed(back)):
        playback.scrub(tick)
        frames.append(1000 * timed(playback.update))
        ticks.append(playback.tick)
    return frames, statistics.mean(one != other for one, other in pairwise(ticks))


def record(count):
    """Recording's share is its time outside World.step, which two separate runs would lose in their noise."""
    radius = math.sqrt(count * AREA_EACH / math.pi)
    recorder = Recorder(arena(spawn((0, 0, 0), count=count, radius=radius), floor=2 * radius + 40))
    recorder.step()
    world, inside = recorder.world, 0.0

    def step(command):
        nonlocal inside
        started = time.process_time()
        events = World.step(world, command)
        inside += time.process_time() - started
        return events

    world.step = step
    commands = [Command(1, 0, tick * 0.5, run=True, swing=tick % 350 < 70) for tick in range(RUN_TICKS)]
    started = time.process_time()
    for command in commands:
        recorder.step(command)
    share = (time.process_time() - started) / inside - 1
    del world.step
    return recorder, share


def timed(action, *arguments):
    started = time.process_time()
    action(*arguments)
    return time.process_time() - started
