"""Ticks of the whole brain, beside the peers where BRODILKA_PEERS names their folder."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from brodilka import Command, World
from brodilka.content.level.objects import Level, MeshFile, Spawn, Start
from brodilka.content.species.format import EMOTIONS
from brodilka.content.species.traits import Traits
from brodilka.core.clock import TICKS_PER_SECOND
from brodilka.nav.passability import build_of
from brodilka.nav.spots import CELL
from brodilka.nav.survey import survey
from tests.benchmarks.field import field, living_field, own_boxes, run_the_circle, tick_times

ROUNDS = 3  # ours and the peer's in turn; the median ratio is quoted
YUKA_TARGETS = {1_000: (0.8, 2), 10_000: (5, 10), 50_000: (15, 30)}


def printed(*command, **options):
    return json.loads(
        subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout.splitlines()[-1]
    )


def beside(boxes, count, name, peer, must, goal, rounds=ROUNDS):
    pairs = [(tick_times(field(boxes, count)).mean(), peer and peer()["ms_per_tick"]) for _ in range(rounds)]
    text = f"{statistics.median(ours for ours, _ in pairs):.2f} ms"
    if peer:
        ratio = statistics.median(theirs / ours for ours, theirs in pairs)
        text += f"; {name} {statistics.median(theirs for _, theirs in pairs):.2f} ms; {ratio:.1f}×"
    return f"tick, {count:,} bugs", text, f"{must}× {name}, goal {goal}×"


def against_the_peers(scratch):
    if not (peers := os.environ.get("BRODILKA_PEERS")):
        yield from (
            beside(own_boxes(), count, "Yuka", None, *targets) for count, targets in YUKA_TARGETS.items()
        )
        return
    layout, peers = scratch / "field.json", Path(peers)
    layout.write_text(json.dumps(printed(sys.executable, peers / "field.py")))
    boxes = json.loads(layout.read_text())["boxes"]
    subprocess.run(["npm", "install", "--prefix", scratch, "yuka@0.7.8"], check=True, capture_output=True)
    node = os.environ | {"NODE_PATH": str(scratch / "node_modules")}

    def ursina():
        return printed(sys.executable, peers / "ursina_field.py", layout, "1000", cwd=scratch)

    yield beside(boxes, 1_000, "Ursina", ursina, 80, 250, rounds=1)
    for count, targets in YUKA_TARGETS.items():

        def yuka(count=count):
            return printed("node", peers / "yuka_field.cjs", layout, str(count), env=node)

        yield beside(boxes, count, "Yuka", yuka, *targets, rounds=ROUNDS if count < 50_000 else 1)


def stampede(world):
    """Everyone takes fright at once, and again each second, with alarms of every strength."""
    if world.tick % TICKS_PER_SECOND == 0:
        world.creatures.crowd.decisions["levels"][:, EMOTIONS.index("panic")] = 1
        alarms = np.random.default_rng(world.tick).uniform(0.5, 1, len(world.creatures))
        world.creatures.crowd.frights["own_alarm"] = alarms
    return run_the_circle(world)


def worst_ticks(boxes):
    calm = tick_times(field(boxes, 10_000)).mean()

    def row(what, times, budget):
        slow = np.percentile(times, 99)
        return (
            what,
            f"p99 {slow:.2f} ms, {slow / calm:.1f}× the calm mean; worst {times.max():.1f} ms",
            budget,
        )

    world = field(boxes, 10_000)
    times = tick_times(world, stampede, ticks=700)
    yield row(
        f"10,000 bugs, {(world.creatures.activity == 'flee').mean():.0%} in a stampede", times, "p99 under 3×"
    )
    hunters = Traits(cowardice=0, aggression=1, sixth_sense=1, view_distance=300, bite=0)
    yield row(
        "1,000 chasers re-planning",
        tick_times(field(boxes, 1_000, traits=hunters), ticks=700, warm_up=1),
        "no stall",
    )
    yield row(
        "10,000 spawned on one spot",
        tick_times(field(boxes, 10_000, radius=0), ticks=700, warm_up=1),
        "no stall",
    )


def living(boxes):
    for count in (1_000, 10_000):
        pairs = [
            [tick_times(make(boxes, count)).mean() for make in (field, living_field)] for _ in range(ROUNDS)
        ]
        plain, alive = np.median(pairs, axis=0)
        yield (
            f"{count:,} with wolves, food and the life cycle",
            f"{alive:.2f} ms; {alive / plain:.2f}× the plain field",
            "at most twice 0.1.0's plain field",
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
