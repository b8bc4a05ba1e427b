"""How long a user waits for each headless command, as the processor time of a fresh process."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from brodilka.content.level.files import load_level, save_level
from brodilka.content.level.geometry import object_meshes
from brodilka.content.level.objects import Beacon, Level, Start, Terrain
from brodilka.lab.testing import block, spawn
from tests.meshes import CUBE, obj_text, write_gltf
from tests.windows import ROOT

USERS_TEST = """from brodilka.lab.testing import arena, block, run, spawn

def test_bugs_stay_calm(seed):
    world = arena(block((4, 1, 4), (4, 2, 1)), spawn((0, 0, 8), count=20, radius=4), seed=seed)
    assert not [event for event in run(world, 5) if event.kind == "died"]
"""


def seconds(*arguments: object, status: int = 0) -> float:
    return python_seconds(ROOT / "main.py", *arguments, status=status)


def python_seconds(*arguments: object, status: int = 0, **env: str) -> float:
    before = os.times()
    done = subprocess.run(
        [sys.executable, *map(str, arguments)], cwd=ROOT, env=os.environ | env, capture_output=True, text=True
    )
    assert done.returncode == status, done.stdout + done.stderr
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def hills(points: int, side: float) -> np.ndarray:
    waves = 2 * np.sin(np.linspace(0, side / 9, points))
    heights = tuple(map(tuple, np.add.outer(waves, waves).round(3).tolist()))
    return object_meshes(Terrain(position=(0, 0, 0), size=(side, side), heights=heights), {})[0].triangles


def write_level(path: Path, *objects) -> Path:
    return save_level(Level(player=Start(position=(0, 0, 0)), objects=objects), path).path


def town(count: int, side: float) -> list:
    places = np.random.default_rng(1).uniform(-side / 2, side / 2, (count, 2)).round(2).tolist()
    houses = [block((x, 1.5, z), (3, 3, 3)) for x, z in places if abs(x) + abs(z) > 8]
    return [block((0, -0.5, 0), (side, 1, side)), *houses]


def import_rows(folder: Path) -> Iterator[tuple[str, str, str]]:
    def imported(file: Path) -> float:
        return seconds("import", file, "--output", folder / "imported.json", "--force")

    (folder / "crate.obj").write_text(obj_text(CUBE))
    yield "import a crate", f"{imported(folder / 'crate.obj'):.1f} s", ""
    (folder / "hills.obj").write_text(obj_text(hills(175, 150)))
    for file in folder / "hills.obj", write_gltf(folder / "hills.glb", hills(175, 150)):
        both = imported(file) + seconds("simulate", folder / "imported.json", "--seconds", 1)
        yield f"import 60,000 triangles of {file.suffix[1:].upper()} and play 1 s", f"{both:.1f} s", "5 s"
    large = write_gltf(folder / "large.glb", hills(501, 4000))
    yield "import 500,000 triangles, 4 km wide", f"{imported(large):.1f} s", ""
    rows = (f"Entity;'cube';Vec3({at % 100 * 2}, {at % 7 / 10}, {at // 100 * 2})\n" for at in range(10_000))
    (folder / "scene.csv").write_text("class;model;position\n" + "".join(rows))
    yield "import a stock scene of 10,000 cubes", f"{imported(folder / 'scene.csv'):.1f} s", ""


def check_rows(folder: Path) -> Iterator[tuple[str, str, str]]:
    yield "check the valley", f"{seconds('check', 'valley'):.1f} s", ""
    far = [Beacon(position=(x, 0, z)) for x, z in ((4000, 4000), (-4000, 3000))]
    plain = write_level(
        folder / "plain.json", *town(2000, 10_000), *far, spawn((0, 0, 0), count=1000, radius=4000)
    )
    yield "check a 10 km plain with far beacons", f"{seconds('check', plain):.1f} s", ""
    islands = [block((x, -0.5, x), (60, 1, 60)) for x in (-9000, 0, 9000)]
    cut_off = write_level(folder / "islands.json", *islands, Beacon(position=(9000, 0, 9000)))
    yield "check islands 12 km apart", f"{seconds('check', cut_off, status=1):.1f} s", ""
    halves = [block((0, -0.5, z), (4000, 1, 2000)) for z in (-990, 1030)]
    split = write_level(folder / "split.json", *halves, *(Beacon(position=(x, 0, 60)) for x in (-50, 0, 50)))
    yield "check two 4 km plains with a chasm between", f"{seconds('check', split, status=1):.1f} s", ""
    dense = write_level(folder / "town.json", *town(20_000, 1500), Beacon(position=(0, 0, 3)))
    yield "check 20,000 objects", f"{seconds('check', dense):.1f} s", ""
    for name, level in ("the valley", "valley"), ("20,000 objects", dense):
        began = time.process_time()
        load_level(level)
        yield f"load {name}", f"{1000 * (time.process_time() - began):.0f} ms", ""


def first_run_rows(folder: Path, small: Path) -> Iterator[tuple[str, str, str]]:
    """Each with an empty cache, whose deletion stops the compiler. Its time is not counted."""
    (folder / "test_calm.py").write_text(USERS_TEST)
    simulate = ROOT / "main.py", "simulate"
    for name, arguments, budget in (
        ("a test of 20 bugs for 5 s, on three seeds", ("-m", "pytest", folder / "test_calm.py"), "5 s"),
        ("simulate 20 bugs for 10 s", (*simulate, small, "--seconds", 10), "5 s"),
        ("simulate 20 bugs for 60 s", (*simulate, small), "5 s"),
        ("simulate the valley for 2 s", (*simulate, "valley", "--seconds", 2), ""),
        ("check the valley", (ROOT / "main.py", "check", "valley"), ""),
        ("compile the brain", ("-m", "brodilka.sim.precompile"), ""),
    ):
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as empty:
            took = python_seconds(*arguments, BRODILKA_CACHE=empty, BRODILKA_COMPILE="")
        yield f"first run: {name}", f"{took:.1f} s", budget


def rows() -> Iterator[tuple[str, str, str]]:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small = write_level(folder / "small.json", *town(0, 40), spawn((0, 0, 8), count=20, radius=4))
        python_seconds("-m", "brodilka.sim.precompile")
        yield "--help", f"{seconds('--help'):.2f} s", ""
        yield from import_rows(folder)
        yield from check_rows(folder)
        yield "simulate 20 bugs for 60 s", f"{seconds('simulate', small):.1f} s", ""
        options = "--player", "charge", "--plot", folder / "run.png"
        yield (
            "simulate the valley for 60 s, charging, with a plot",
            f"{seconds('simulate', 'valley', *options):.1f} s",
            "",
        )
        yield "simulate 10,000 bugs for 60 s", f"{seconds('simulate', 'swarm'):.1f} s", ""
        options = "--workers", 1, "--force", "--output", folder / "sweep.csv"
        yield "sweep 363 trials of 12 bugs, one worker", f"{seconds('sweep', *options):.1f} s", ""
        options += "--vary", "cowardice=0:1:5", "--seeds", 2
        yield "sweep 10 trials of the valley, one worker", f"{seconds('sweep', 'valley', *options):.1f} s", ""
        yield from first_run_rows(folder, small)
