"""An exported game runs anywhere with no Python, and exporting harms and tells nothing."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from brodilka.content.level.files import load_level
from brodilka.core.errors import BadInput
from brodilka.core.exported import GAME_FILE
from brodilka.core.files import PACKAGE
from brodilka.lab.export import folder
from brodilka.lab.export.job import Cancelled, Export
from brodilka.lab.export.licences import write_licences
from brodilka.lab.export.privacy import without_home
from tests.content.test_packs import SECRET, write, write_level
from tests.meshes import write_gltf
from tests.windows import ROOT, Desktop, wait_until

TITLE = "Ферма <b>& co"
PILGRIM = """model = "goat"
activities.rest = {}
activities.go = { priority = 2, when.called = [{ of = "bell" }] }
states.rest = [{ pose = "stand", ticks = -1 }]
states.go = [{ pose = "walk", ticks = -1 }]"""
PLUGIN = """from brodilka import register_sense
from belfry import loudness

register_sense("bell", lambda world, rows: loudness())
"""


def farm(home):
    """Two levels, with a mesh and a species that needs a plugin, which has a module of its own."""
    write(home / "zoo/pilgrim.toml", PILGRIM)
    write(home / "code/bell.py", PLUGIN)
    write(home / "code/belfry.py", "import statistics\n\ndef loudness():\n    return statistics.mean([1])\n")
    rock = {"type": "mesh", "file": str(write_gltf(home / "rock.glb")), "position": [4, 0, 3]}
    pilgrims = {"type": "spawn", "species": "pilgrim", "position": [0, 0, 2], "count": 3, "radius": 2}
    write_level(home / "cave.json", rock, {"type": "spawn", "species": "bug", "position": [0, 0, 5]})
    species = [str(home / "zoo/pilgrim.toml")]
    return write_level(home / "game/farm.json", pilgrims, name=TITLE, species=species, next="../cave.json")


def fake_export(path, mark):
    write(folder.package_in(path) / GAME_FILE, "").write_text(
        '{"title": "A", "level": "a.json", "folder": "a"}'
    )
    for name in folder.PROGRAM, f"{folder.ENGINE}/{mark}", f"{folder.LICENCES}/README.txt":
        write(path / name, mark)
    return path


def contents(path):
    return {
        file.relative_to(path).as_posix(): file.read_bytes() for file in path.rglob("*") if file.is_file()
    }


@pytest.mark.parametrize("force", [False, True])
def test_a_folder_or_file_of_the_user_s_is_never_replaced(tmp_path, force):
    write(tmp_path / "mine/engine/notes.txt", "mine")
    for taken in tmp_path / "mine", tmp_path / "mine/engine/notes.txt":
        with pytest.raises(BadInput, match="is not an export"):
            Export(load_level("garden"), taken, replace=force)
    with pytest.raises(BadInput, match="cannot be written"):
        Export(load_level("garden"), tmp_path / "mine/engine/notes.txt/game", replace=force)


def test_an_earlier_export_is_replaced_only_when_asked_and_its_neighbours_stay(tmp_path):
    game = fake_export(tmp_path / "game", "old")
    write(game / "Read me.txt", "mine")
    with pytest.raises(BadInput, match="--force"):
        folder.require_free(game, replace=False)
    folder.require_free(game, replace=True)
    wanted = contents(fake_export(tmp_path / "new", "new")) | {
        "Read me.txt": (game / "Read me.txt").read_bytes()
    }
    folder.move_into(game, tmp_path / "new", tmp_path / "aside")
    assert contents(game) == wanted


def test_a_replacement_that_fails_half_way_leaves_the_earlier_export_whole(tmp_path):
    before = contents(game := fake_export(tmp_path / "game", "old"))
    shutil.rmtree(fake_export(tmp_path / "new", "new") / folder.LICENCES)
    with pytest.raises(FileNotFoundError):
        folder.move_into(game, tmp_path / "new", tmp_path / "aside")
    assert contents(game) == before


needs_binutils = pytest.mark.skipif(
    sys.platform == "linux" and not shutil.which("objdump"), reason="binutils"
)


@needs_binutils
def test_a_missing_plugin_is_found_before_the_long_wait(tmp_path):
    steps, level = [], load_level(farm(tmp_path / "home"))
    with pytest.raises(BadInput, match="bell") as refusal:
        Export(level, tmp_path / "out/game").run(steps.append)
    assert not steps and ".export" not in str(refusal.value)
    assert os.listdir(tmp_path) == ["home"]  # noqa: PTH208


@needs_binutils
def test_a_cancelled_export_leaves_nothing(tmp_path):
    job = Export(load_level(write_level(tmp_path / "yard.json")), tmp_path / "game")
    with pytest.raises(Cancelled):
        job.run(lambda step: job.cancel())
    assert os.listdir(tmp_path) == ["yard.json"]  # noqa: PTH208


def test_a_python_built_at_home_does_not_name_that_home(tmp_path, monkeypatch):
    python = tmp_path / SECRET / "python"
    monkeypatch.setattr(sys, "base_prefix", str(python))
    monkeypatch.setattr(Path, "home", lambda: python.parent)
    library = write(python / "lib/libpython.so", f"prefix\0{python}/lib\0")
    blanked = Path(without_home(str(library), tmp_path)).read_bytes()
    assert SECRET.encode() not in blanked and blanked.endswith(b"_/python/lib\0")
    assert len(blanked) == library.stat().st_size


def test_a_plugin_s_package_may_keep_its_licence_at_the_top_or_have_lost_it(tmp_path, monkeypatch):
    (record := (site := tmp_path / "site") / "bells-1.0.dist-info").mkdir(parents=True)
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: bells\nVersion: 1.0\n")
    (record / "RECORD").write_text("bells.py,,\nLICENSE,,\nbells-1.0.dist-info/NOTICE,,\n")
    (site / "LICENSE").write_text("Ring freely")
    monkeypatch.syspath_prepend(site)
    write_licences([str(write(site / "bells.py", ""))], tmp_path / "licences")
    assert contents(tmp_path / "licences/bells") == {"LICENSE": b"Ring freely"}
    assert "bells 1.0" in (tmp_path / "licences/README.txt").read_text("utf-8")


@pytest.mark.slow
@needs_binutils
@pytest.mark.usefixtures("display")
def test_a_friend_with_no_python_plays_an_exported_game(tmp_path):
    home, friend = tmp_path / f"{SECRET} [home]", tmp_path / "friend"
    command = "export", farm(home), "--output", home / "out", "--plugin", home / "code/bell.py"
    done = subprocess.run([sys.executable, ROOT / "main.py", *command], capture_output=True, encoding="utf-8")
    assert re.search(r"\d+ MB, with farm.json and cave.json", done.stdout), done.stderr
    friend.mkdir()
    game = (home / "out").rename(friend / "my игры [1]")
    shutil.rmtree(home)

    files = [path for path in game.rglob("*") if path.is_file()]
    pythons = [path for path in (sys.prefix, sys.base_prefix) if Path(path).is_relative_to(Path.home())]
    private = [SECRET, PACKAGE, *pythons]
    assert not [path for path in files if any(map(path.read_bytes().__contains__, map(os.fsencode, private)))]
    assert not {"imgui_bundle", "matplotlib", "valley.json"} & {path.name for path in game.rglob("*")}
    for name in "Python", "Panda3D", "ursina", "numpy", "numba", "llvmlite", "scipy", "pyinstaller":
        assert any(path.is_relative_to(game / "licences" / name) for path in files), name
    written = {path: path.stat().st_mtime_ns for path in game.rglob("*")}

    with Desktop(friend) as desktop:
        bare = {
            "env": {"DISPLAY": desktop.env["DISPLAY"], "HOME": str(friend), "PATH": "/nowhere"},
            "cwd": "/",
        }
        command = [game / "play", "cave", "--seed", "2", "--screenshot", friend / "view.png"]
        shot = subprocess.run(command, capture_output=True, **bare)
        assert (shot.returncode, shot.stderr) == (0, b"")
        assert len(Image.open(friend / "view.png").getcolors(2**24)) > 100

        playing = desktop.launch([game / "play"], **bare)
        search = ["xdotool", "search", "--onlyvisible", "--name", ""]
        find = lambda: subprocess.run(search, env=desktop.env, capture_output=True, text=True).stdout  # noqa: E731
        window = wait_until(lambda: find().split()[1:])[-1]  # the first is the screen itself
        assert desktop.tool("xdotool", "getwindowname", window) == TITLE
        wait_until(lambda: len(desktop.screenshot().getcolors(2**24)) > 1000, "the title screen")
        desktop.tool("xdotool", "windowfocus", "--sync", window)
        saves = lambda: list(friend.rglob("*.save"))  # noqa: E731
        [save] = wait_until(lambda: desktop.tool("xdotool", "key", "Return") or saves(), "a saved walk")
        playing.terminate()
        assert playing.wait(60) == 0

    assert re.fullmatch(
        r"\.local/share/brodilka/games/ферма-b-co-\w{8}/saves", str(save.parent.relative_to(friend))
    )
    assert not [
        path for path in (friend / ".cache").rglob("*") if path.suffix in (".kernel", ".tile", ".lock")
    ]
    assert written == {path: path.stat().st_mtime_ns for path in game.rglob("*")}
