"""Ticks of the whole brain, beside the peers where BRODILKA_PEERS names their folder."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from msgspec.structs import replace

from brodilka import Command, World
from brodilka.content.level.objects import Box, Door, Level, MeshFile, Spawn, Start
from brodilka.content.species.format import EMOTIONS
from brodilka.content.species.traits import Traits
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.nav.passability import build_of
from brodilka.nav.spots import CELL
from brodilka.nav.survey import survey
from tests.benchmarks.field import (
    Rounds,
    field,
    field_level,
    living_field,
    own_boxes,
    run_the_circle,
    tick_times,
)

ROUNDS = 3
REPEATS = int(os.environ.get("BRODILKA_REPEATS", 3))  # of the same ticks, in a round; more on a busy machine
TARGETS = {  # times the peer's speed: what it must reach, and the goal
    1_000: {"Yuka": (2.5, 4), "Ursina": (80, 250)},
    10_000: {"Yuka": (12, 20), "DetourCrowd": (16, 28)},
    50_000: {"Yuka": (35, 60)},
}


def printed(*command, **options):
    return json.loads(
        subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout.splitlines()[-1]
    )


def prepare_peers(folder, scratch):
    """The peers' boxes, and for each peer a function from a count to its processor time a tick."""
    layout, detour = scratch / "field.json", scratch / "detour"
    layout.write_text(json.dumps(printed(sys.executable, folder / "field.py")))
    boxes = json.loads(layout.read_text())["boxes"]
    plain = "".join(" ".join(map(str, box["center"] + box["size"])) + "\n" for box in boxes)
    subprocess.run(["npm", "install", "--prefix", scratch, "yuka@0.7.8"], check=True, capture_output=True)
    build = ["g++", "-O2", "-I/usr/include/recastnavigation", folder / "detour_field.cpp", "-o", detour]
    subprocess.run([*build, "-lDetourCrowd", "-lDetour", "-lRecast"], check=True, capture_output=True)
    node = os.environ | {"NODE_PATH": str(scratch / "node_modules")}
    return boxes, {
        "Yuka": lambda count: printed("node", folder / "yuka_field.cjs", layout, count, env=node),
        "DetourCrowd": lambda count: printed(detour, count, input=plain),
        "Ursina": lambda count: printed(
            sys.executable, folder / "ursina_field.py", layout, count, cwd=scratch
        ),
    }


def beside(boxes, count, peers):
    """Ours and each peer's in turn."""
    ours, theirs = Rounds(field(boxes, count)), {name: [] for name in TARGETS[count] if name in peers}
    for _ in range(ROUNDS):
        ours.play(REPEATS)
        for name, times in theirs.items():
            if sum(times) < 50:  # a slow one runs once
                times.append(peers[name](str(count))["ms_per_tick"])
    wall, processor = ours.clock, ours.processor
    yield f"tick, {count:,} bugs", f"{wall:.2f} ms; processor {processor:.2f} ms", ""
    for name, times in theirs.items():
        usual = statistics.median(times)
        measured = f"{usual:.2f} ms; {usual / wall:.1f}×, and {usual / processor:.1f}× by processor"
        yield f"against {name}", measured, "{}×, goal {}×".format(*TARGETS[count][name])


def against_the_peers(scratch):
    folder = os.environ.get("BRODILKA_PEERS")
    boxes, peers = prepare_peers(Path(folder), scratch) if folder else (own_boxes(), {})
    for count in TARGETS:
        yield from beside(boxes, count, peers)


def stampede(world):
    """Everyone takes fright at once, and again each second, with alarms of every strength."""
    if world.tick % TICKS_PER_SECOND == 0:
        world.creatures.crowd.decisions["levels"][:, EMOTIONS.index("panic")] = 1
        alarms = np.random.default_rng(world.tick).uniform(0.5, 1, len(world.creatures))
        world.creatures.crowd.frights["own_alarm"] = alarms
    return run_the_circle(world)


def penned_field(boxes):
    """A thousand of the 10,000 are in a pen of 40 m beside the field, with a gate toward it."""
    sides = [((120, 1, z), (40, 2, 0.4)) for z in (-20, 20)] + [((140, 1, 0), (0.4, 2, 40))]
    sides += [((100, 1, z), (0.4, 2, 17)) for z in (-11.5, 11.5)] + [((120, -0.5, 0), (40, 1, 40))]
    gate = Door(name="gate", position=(100, 1, 0), size=(6, 2, 0.3), rotation=(0, 90, 0), open=True)
    herd = Spawn(position=(120, 0, 0), species="bug", count=1_000, radius=18)
    level, pen = field_level(boxes, 9_000, 99), [Box(position=at, size=size) for at, size in sides]
    world = World(replace(level, objects=(*level.objects, *pen, gate, herd)), seed=1)
    world.move_to(slice(9_000, None), (90, 0, 0))
    return world


def shut_the_gate(world):
    if world.tick == 8 * TICKS_PER_SECOND:
        world.close("gate")
    return run_the_circle(world)


def upheavals(boxes):
    hunters = Traits(cowardice=0, aggression=1, sixth_sense=1, view_distance=300, bite=0)
    yield "10,000 bugs in a stampede", Rounds(field(boxes, 10_000), stampede, 350, 1)
    yield (
        "1,000 chasers from all over the field",
        Rounds(field(boxes, 1_000, traits=hunters), ticks=700, warm_up=1),
    )
    yield (
        "a gate shuts on 1,000 of 10,000",
        Rounds(penned_field(boxes), shut_the_gate, 210, 7 * TICKS_PER_SECOND),
    )
    yield "10,000 spawned on one spot", Rounds(field(boxes, 10_000, radius=0), ticks=350, warm_up=1)


def worst_ticks(boxes):
    calm = Rounds(field(boxes, 10_000))
    for what, rounds in upheavals(boxes):
        for _ in range(ROUNDS * REPEATS):
            calm.play(), rounds.play()
        times, usual = rounds.wall, calm.wall.mean()
        measured = (
            f"{times.max():.1f} ms, {times.max() / usual:.1f}× the calm {usual:.2f}; mean {times.mean():.1f}"
        )
        yield f"worst tick: {what}", measured, "under 3×"


def living(boxes):
    for count in (1_000, 10_000):
        plain, alive = (Rounds(make(boxes, count)).play(ROUNDS * REPEATS) for make in (field, living_field))
        measured = f"{alive.wall.mean():.2f} ms; {alive.wall.mean() / plain.wall.mean():.2f}× the plain field"
        yield f"{count:,} with wolves, food and the life cycle", measured, "at most 2×"
    for count, wolves in ((100_000, 100), (100_000, 1_000)):
        found = printed(sys.executable, "-m", "tests.benchmarks.living_crowd", str(count), str(wolves), "20")
        measured = "{wall:.1f} ms, processor {processor:.1f}, worst {worst:.0f}; {peak:.0f} MB; "
        measured += "{born} born, {killed} killed, {told} told, {fleeing:.0%} fleeing"
        yield (
            f"a living crowd of {count:,}, {wolves:,} of them wolves",
            measured.format(**found),
            "28.6 ms and 1.5 GB",
        )


def growth():
    worlds = [field(own_boxes(side), count) for side, count in ((63, 1_000), (200, 10_000), (632, 100_000))]
    rounds = [[tick_times(world, lambda _: None, 70, 70).mean() for world in worlds] for _ in range(ROUNDS)]
    small, middle, large = np.median(rounds, axis=0)
    yield "growth at equal density, 1,000 to 10,000", f"{middle / small:.1f}×", "at most 12×"
    yield (
        "growth at equal density, 10,000 to 100,000",
        f"{large / middle:.1f}× ({large:.1f} ms)",
        "at most 12×",
    )


def real_geometry():
    for name in ("dungeon.obj", "undulating.obj") if "BRODILKA_DATA" in os.environ else ():
        mesh = MeshFile(file=str(Path(os.environ["BRODILKA_DATA"], "recast", name).resolve()))
        ground = World(Level(player=Start(position=(0, 0, 0)), objects=(mesh,))).ground
        found = survey(ground.walk_map, build_of(0.5, 1, 0.3, 0.3, 0), ground.low[::2], ground.high[::2])
        spots = found.points[found.sizes >= CELL]
        places = spots[np.random.default_rng(1).choice(len(spots), 1_001, replace=False)].tolist()
        bugs = [Spawn(position=tuple(place), species="bug") for place in places[1:]]
        world = World(Level(player=Start(position=tuple(places[0])), objects=(mesh, *bugs)), ground=ground)
        flat = field(own_boxes(), 1_000)

        def pace(world):
            return Command(forward=1, run=True, heading=world.tick * 3)

        ratios = [tick_times(world, pace).mean() / tick_times(flat).mean() for _ in range(ROUNDS)]
        yield f"1,000 bugs on {name}, against the field", f"{statistics.median(ratios):.2f}×", "at most 2×"


def memory():
    def measured(side, count, minutes):
        return printed(sys.executable, "-m", "tests.benchmarks.memory", str(side), str(count), str(minutes))

    yield (
        "peak memory, 10,000 bugs, recording",
        f"{measured(200, 10_000, 1.5)['peak']:.0f} MB",
        "under 400 MB",
    )
    yield (
        "peak memory, 100,000 bugs, recording",
        f"{measured(632, 100_000, 0.1)['peak']:.0f} MB",
        "under 1 GB",
    )
    hour = measured(200, 1_000, 60)
    yield (
        "an hour with 1,000 bugs, recording",
        f"{hour['early']:.0f} MB at 5 min, {hour['peak']:.0f} MB at 60",
        "flat",
    )


def rows():
    with tempfile.TemporaryDirectory() as scratch:
        yield from against_the_peers(Path(scratch))
    yield from worst_ticks(own_boxes())
    yield from living(own_boxes())
    yield from growth()
    yield from real_geometry()
    yield from memory()
