import subprocess
import sys

import pytest

from brodilka.content.level.files import bundled_levels, load_level, save_level
from brodilka.content.level.objects import Beacon, Fire, Level, MeshFile, Pickup, Start, Water
from brodilka.lab.problems import find_problems
from brodilka.lab.testing import block, spawn
from tests.windows import ROOT

FLOOR, TOWER = block((0, -0.5, 0), (30, 1, 30)), block((8, 3, 8), (6, 6, 6))

CLOSET = [block((x, 2, z), (0.8, 4, 0.8)) for x in (-0.8, 0, 0.8) for z in (-0.8, 0, 0.8) if x or z]


def level_with(*objects, start=(0, 0, 0), **fields):
    return Level(player=Start(position=start), objects=(FLOOR, TOWER, *objects), **fields)


@pytest.mark.parametrize(
    ("thing", "cause"),
    [
        (spawn((8, 0, 8)), "inside a solid"),
        (spawn((40, 0, 0), count=5, radius=3), "over the void"),
        (spawn((0, 0, 5), "bog"), 'did you mean "bug"'),
        (Beacon(position=(8, 6, 8), name="summit"), '(beacon "summit"): the player cannot get to it'),
        (Beacon(position=(30, 0, 0)), "cannot get to it"),
        (Pickup(position=(8, 0, 8)), "cannot get to it"),
        (Pickup(position=(0, 3, 5)), "cannot get to it"),
        (MeshFile(file="gone.glb"), "gone.glb is missing"),
    ],
)
def test_a_problem_names_its_object_and_its_cause(thing, cause):
    [problem] = find_problems(level_with(thing))
    assert (problem.index, problem.severity) == (2, "error") and cause in problem.message


@pytest.mark.parametrize(
    ("start", "extra", "cause"),
    [
        ((40, 0, 0), (), "has no ground"),
        ((0, -3, 0), (), "has no ground"),
        ((8, 0, 8), (), "inside a solid"),
        ((0, 0, 0), (block((0, 1.5, 0), (4, 1, 4)),), "no headroom"),
        ((0, 5, 0), (Fire(position=(0.5, 0, 0)),), "in a fire"),
        ((0, 0, 0), CLOSET, "no room to move"),
        ((0, 0, 0), (Water(position=(0, 2, 0), size=(5, 5)),), "deep water"),
    ],
)
def test_a_bad_start_is_named(start, extra, cause):
    [problem] = find_problems(level_with(*extra, start=start))
    assert problem.index is None and cause in problem.message


@pytest.mark.parametrize(
    ("thing", "radius", "severity"),
    [
        (Beacon(position=(-8, 0, -8)), 3, "error"),
        (Beacon(position=(-8, 0, -8)), 1, None),
        (spawn((-8, 0, -8), count=9, radius=1), 2, "error"),
        (spawn((-8, 0, -8), count=30, radius=3), 2, "warning"),
        (Pickup(position=(-8, 0, -8)), 3, None),
    ],
)
def test_what_a_fire_spoils(thing, radius, severity):
    found = find_problems(level_with(thing, Fire(position=(-8, 0, -8), radius=radius)))
    assert [(it.severity, "fire" in it.message) for it in found] == [(severity, True)] * bool(severity)


@pytest.mark.parametrize("kind", [Beacon, Pickup])
@pytest.mark.parametrize("is_open", [True, False])
def test_a_goal_behind_a_wall_counts_only_where_there_is_a_way_round(kind, is_open):
    wall = block((0, 2, -6), (20 if is_open else 60, 4, 0.1))
    assert len(find_problems(level_with(kind(position=(0, 0, -6.3)), wall))) == (not is_open)


def test_what_works_is_no_problem():
    things = (
        spawn((8, 6, 8), "goat"),
        spawn((0, 3, 5)),
        Pickup(position=(0, 2.2, 5)),
        Beacon(position=(-9, 0, 9)),
    )
    assert find_problems(level_with(*things, start=(0, 20, 0))) == []


def test_a_spawn_that_can_scatter_round_a_solid_is_only_a_warning():
    [problem] = find_problems(level_with(spawn((8, 0, 8), count=10, radius=6)))
    assert problem.severity == "warning"


@pytest.mark.parametrize("name", bundled_levels())
def test_bundled_levels_have_no_problems(name):
    assert find_problems(load_level(name)) == []


@pytest.mark.parametrize(
    ("level", "status", "words"),
    [
        (level_with(), 0, "playable"),
        (level_with(species=("gone.toml",)), 1, "species[0]: gone.toml is missing"),
        (level_with(MeshFile(file="level.json")), 2, "objects[2].file"),
    ],
)
def test_the_status_of_check(tmp_path, level, status, words):
    path = save_level(level, tmp_path / "level.json").path
    result = subprocess.run([sys.executable, ROOT / "main.py", "check", path], capture_output=True, text=True)
    assert result.returncode == status and words in result.stdout + result.stderr


def test_open_level_checks_a_file_again_once_it_has_changed(open_level, tmp_path):
    path = save_level(level_with(Beacon(position=(0, 0, 5))), tmp_path / "yard.json").path
    assert open_level(str(path), 1).seed == 1 and open_level(str(path), 2).seed == 2
    for thing, cause in (Beacon(position=(8, 6, 8)), "cannot get to it"), (spawn((0, 0, 5), "bog"), "bug"):
        save_level(level_with(thing), path)
        for _ in range(2):
            with pytest.raises(pytest.fail.Exception, match=cause):
                open_level(str(path))
