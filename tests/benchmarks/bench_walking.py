"""Baking and loading the walk map, searching it, and the share of trips that arrive."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

from brodilka import World
from brodilka.content.kit import gather
from brodilka.content.level.objects import Level, Start
from brodilka.lab.testing import arena, block, spawn
from brodilka.nav import tile_cache
from brodilka.nav.ground import Ground
from brodilka.nav.spots import USUAL
from tests.benchmarks.field import field, own_boxes
from tests.benchmarks.memory import peak_megabytes
from tests.nav.mesh_trips import MESHES, mesh_ground, random_pairs, tally

TRIPS = 100


def seconds(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def empty_cache(folder):
    return patch.object(tile_cache, "cache_root", lambda: Path(folder))


def bakes():
    boxes = tuple(block(box["center"], box["size"]) for box in own_boxes())
    kit = gather(Level(player=Start(position=(0, 0, 0)), objects=boxes))
    for what, budget in (("first bake of the field", "1.5× release 0.1.0"), ("the field from the cache", "")):
        ground = Ground(kit)
        took = seconds(lambda map_=ground.walk_map: map_.prepare_box(USUAL, (-100, -100), (100, 100)))
        yield what, f"{took:.2f} s", budget


def floors():
    def tower(count):
        slabs = [block((0, 3 * floor - 0.1, 0), (30, 0.2, 30)) for floor in range(count)]
        return seconds(lambda: arena(*slabs, spawn((5, 0, 5)), floor=0))

    counts = (5, 10, 20, 30, 100)
    measured = ", ".join(f"{tower(count):.2f}" for count in counts)
    yield (
        f"loading {', '.join(map(str, counts))} floors of 30 × 30 m",
        f"{measured} s",
        "in step with the floors",
    )


def sparse_plain():
    command = [sys.executable, "-m", __name__]
    done = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    measured = f"{done['seconds']:.1f} s, {done['megabytes']:.0f} MB"
    yield "a new process starts 1,000 bugs on a 4 km plain", measured, "5 s, 500 MB"


def orders():
    world = field(own_boxes(), 1_000)
    yield (
        "one bug sent across the field",
        f"{seconds(lambda: world.move_to([0], (90, 0, 90))) * 1000:.0f} ms",
        "",
    )
    took = seconds(lambda: world.move_to(slice(None), (50, 0, 0)))
    yield "1,000 bugs of every build sent to one point", f"{took:.2f} s", ""


def mesh_trips():
    for name, scale in MESHES.items() if "BRODILKA_DATA" in os.environ else ():
        objects, ground = mesh_ground(Path(os.environ["BRODILKA_DATA"], name), scale)
        sent, accepted, arrived = tally(objects, ground, random_pairs(ground, TRIPS))
        yield (
            f"{sent} random trips on {name}",
            f"{accepted} accepted, {arrived} arrive",
            "all accepted arrive",
        )


def rows():
    arena(spawn((5, 0, 5))).step()  # loads the compiled brain
    with tempfile.TemporaryDirectory() as folder, empty_cache(folder):
        for part in (bakes, floors, sparse_plain, orders, mesh_trips):
            yield from part()


if __name__ == "__main__":
    plain = block((0, -0.5, 0), (4000, 1, 4000)), spawn((0, 0, 8), count=1000, radius=2000)
    with tempfile.TemporaryDirectory() as folder, empty_cache(folder):
        World(Level(player=Start(position=(0, 0, 0)), objects=plain)).step()
    print(json.dumps({"seconds": time.process_time(), "megabytes": peak_megabytes()}))
