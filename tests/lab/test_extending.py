"""Plugins, registered goals, and worlds in the user's own workers."""

import csv
import json
import os
import pickle
import sys
from concurrent.futures import ProcessPoolExecutor
from copy import deepcopy
from multiprocessing import get_context
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from brodilka import BadInput, Command, World, load_level, load_plugin, register_goal, register_sense
from brodilka.ai.species import extensions, plugins
from brodilka.cli import app
from brodilka.editor.background_checks import BackgroundChecks, CheckRequest
from brodilka.lab import players
from brodilka.lab.testing import block, run
from brodilka.sim.recording import Recorder
from tests.species import arena, spawn

PILGRIM = """model = "goat"
traits = { walk_speed = 3 }
activities.rest = {}
activities.go = { priority = 2, goal = "Shrine", when.called = [{ of = "bell" }] }
states.rest = [{ pose = "stand", ticks = -1 }]
states.go = [{ pose = "walk", ticks = -1 }]"""
PLUGIN = """import os, pathlib, threading
from brodilka import register_goal, register_sense
from shrine_place import PLACE

lock = threading.Lock()  # which no pickle can carry

def shrine(world, rows):
    with lock:
        pathlib.Path(__file__).with_name(f"{os.getpid()}.asked").touch()
    return PLACE

register_goal("shrine", shrine)
register_sense("bell", lambda world, rows: 1)
"""
SHRINE = (0, 0, 14)


@pytest.fixture(autouse=True)
def forget_registrations(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    forget()


def forget():
    for registry in (*extensions.REGISTRIES, plugins._loaded):
        registry.clear()


def pilgrims(folder, goal, *objects, bell=lambda world, rows: 1):
    register_goal("shrine", goal)
    register_sense("bell", bell)
    (file := folder / "pilgrim.toml").write_text(PILGRIM)
    return arena(spawn((-2, 0, 4), "pilgrim"), spawn((2, 0, 4), "pilgrim"), *objects, species=[file])


def test_each_walks_round_a_wall_to_its_own_point_and_nan_stays(tmp_path):
    points = np.array([SHRINE, (np.nan, 0, 0)])
    world = pilgrims(tmp_path, lambda world, rows: points[rows], block((0, 1.5, 9), (12, 3, 0.5)))
    run(world, 12)
    assert world.creatures.position == pytest.approx(np.array([SHRINE, (2, 0, 4)]), abs=0.6)
    points[1] = (9, 0, 0)
    run(world, 5)
    assert world.creatures.position[1] == pytest.approx(points[1], abs=0.6)


def test_a_goal_is_asked_only_about_those_who_follow_it(tmp_path):
    asked = set()
    world = pilgrims(tmp_path, lambda _, rows: asked.update(rows) or SHRINE, bell=lambda _, rows: rows == 1)
    run(world, 2)
    assert asked == {1} and world.creatures.position[0, 2] == pytest.approx(4)


@pytest.mark.parametrize(
    ("goal", "message"),
    [
        (lambda world, rows: None, r'"shrine" must return one \(x, y, z\)'),
        (lambda world, rows: (1, 2), r'"shrine" must return one \(x, y, z\)'),
        (lambda world, rows: (np.inf, 0, 0), "from the origin"),
        (lambda world, rows: world.remove(rows), "may only read"),
    ],
)
def test_a_goal_that_misbehaves_is_named(tmp_path, goal, message):
    with pytest.raises(BadInput, match=message):
        run(pilgrims(tmp_path, goal), 1)
    with pytest.raises(ValueError, match="built-in"):
        register_goal("Roam", goal)


def ahead(world, rows):
    return world.creatures.position[rows] + (np.sin(world.tick / 20), 0, 2)


def test_a_goal_is_saved_by_name_and_replays(tmp_path):
    recorder = Recorder(world := pilgrims(tmp_path, ahead))
    run(world, 1.1)
    world.save(tmp_path / "a.save")
    run(world, 2)
    recorder.save(tmp_path / "a.replay")
    forget()
    register_sense("bell", lambda world, rows: 1)
    with pytest.raises(BadInput, match=r'goal: unknown choice "shrine".*--plugin'):
        World.load(tmp_path / "a.save")
    register_goal("another", print)
    register_goal("shrine", ahead)
    run(loaded := World.load(tmp_path / "a.save"), 2)
    (replay := Recorder.load(tmp_path / "a.replay")).seek(world.tick)
    assert loaded.digest() == replay.world.digest() == world.digest()
    assert world.creatures.position[:, 2].min() > 8


def go_on(world):
    for _ in range(100):
        world.step(Command(forward=1, swing=True))
    return world


def test_pickled_worlds_go_on_identically_in_a_fresh_process(tmp_path):
    goal = lambda world, rows: SHRINE  # noqa: E731
    own = pilgrims(tmp_path, goal, spawn((0, 0, 3), count=20, radius=4))
    valley = World("valley", seed=3, difficulty="hard")
    recorder = Recorder(valley)
    own.remove([5])
    run(own, 1)
    run(valley, 4, players.charge)
    with ProcessPoolExecutor(1, get_context("spawn")) as worker:
        returned = list(worker.map(go_on, [own, valley]))
    assert [it.digest() for it in returned] == [go_on(it).digest() for it in (own, valley)]
    assert extensions.REGISTERED_GOALS["shrine"] is goal and recorder.last_tick == valley.tick
    assert deepcopy(own).digest() == pickle.loads(pickle.dumps(own)).digest() == own.digest()


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (folder := tmp_path / "мои плагины").mkdir()
    (folder / "shrine.py").write_text(PLUGIN, "utf-8-sig", newline="\r\n")
    (folder / "shrine_place.py").write_text(f"PLACE = {SHRINE}")
    (tmp_path / "pilgrim.toml").write_text(PILGRIM)
    floor = {"type": "box", "position": [0, -0.5, 0], "size": [40, 1, 40]}
    objects = [floor, {"type": "spawn", "species": "pilgrim", "position": [0, 0, 4]}]
    level = {"version": 1, "species": ["pilgrim.toml"], "player": {"position": [0, 0, 0]}, "objects": objects}
    (tmp_path / "a.json").write_text(json.dumps(level))
    return folder / "shrine.py"


def command(words, *plugin):
    forget()
    return CliRunner().invoke(
        app, [*words.split(), *(f"--plugin={it}" for it in plugin)], catch_exceptions=False
    )


def test_commands_load_a_plugin_and_nothing_else_does(project):
    for words in (
        "check a.json",
        "simulate a.json --seconds 1 --record a.replay",
        "replay a.replay --headless",
    ):
        with pytest.raises(BadInput, match="--plugin"):
            command(words)
        assert command(words, project).exit_code == 0
    for name in ("play", "edit", "animals"):
        with pytest.raises(BadInput, match=r"absent\.py"):
            command(name, "absent.py")


def test_sweep_workers_run_the_plugin_and_a_changed_one_is_another_setup(project, monkeypatch):
    monkeypatch.setattr("brodilka.lab.sweep.MAX_BATCH", 1)
    words = "sweep a.json --species pilgrim --vary count=1,2 --seeds 1 --seconds 1 --workers 2"
    assert command(words, project).exit_code == 0
    assert {path.stem for path in project.parent.glob("*.asked")} - {str(os.getpid())}
    assert [row["alive"] for row in csv.DictReader(Path("sweep.csv").read_text().splitlines())] == ["1", "2"]
    project.write_text(PLUGIN.replace("rows: 1", "rows: 0"))
    with pytest.raises(BadInput, match="another level, species or settings"):
        command(words, project)


def test_the_editors_checks_know_the_plugin(project):
    load_plugin(project)
    checks = BackgroundChecks()
    try:
        assert checks._ask(CheckRequest(load_level("a.json"))).problems == []
    finally:
        checks.close()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.py", "x = 1\n1 / 0", r"a\.py: line 2: ZeroDivisionError"),
        ("a.py", "def (", r"a\.py: SyntaxError: .*line 1"),
        ("a.py", "import brodilka\nbrodilka.register_goal('roam', print)", "line 2: .*built-in goal"),
        ("a.toml", "x = 1", "a plugin is a Python file"),
    ],
)
def test_a_broken_plugin_is_named_with_its_line(tmp_path, name, text, message):
    (tmp_path / name).write_text(text)
    with pytest.raises(BadInput, match=message):
        load_plugin(tmp_path / name)
