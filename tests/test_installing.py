"""Other people's machines and projects."""

import os
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

from tests.play.test_window import walk
from tests.windows import ROOT, Desktop

NO_PANELS = "import sys; sys.modules.update(p3dimgui=None, imgui_bundle=None)\n"


@pytest.mark.parametrize(
    ("system", "machine", "version", "panels", "newest_numba"),
    [
        ("darwin", "x86_64", "Darwin Kernel Version 24.1.0: Thu Oct 10", False, False),
        ("darwin", "arm64", "Darwin Kernel Version 22.6.0: Wed Jul  5", False, True),
        ("darwin", "arm64", "Darwin Kernel Version 23.0.0: Fri Sep 22", True, True),
        ("linux", "x86_64", "#35~22.04.1-Ubuntu SMP", True, True),
        ("win32", "AMD64", "10.0.22631", True, True),
    ],
)
def test_a_machine_is_asked_only_for_what_has_wheels_there(system, machine, version, panels, newest_numba):
    there = {"sys_platform": system, "platform_machine": machine, "platform_version": version}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    asked = [
        it for it in map(Requirement, project["dependencies"]) if not it.marker or it.marker.evaluate(there)
    ]
    assert any(it.name == "panda3d-imgui" for it in asked) == panels
    assert all("0.63" in it.specifier for it in asked if it.name == "numba") == newest_numba


def test_without_the_panels_library_the_editor_says_what_is_missing():
    script = NO_PANELS + "from brodilka.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "edit"], capture_output=True, text=True)
    assert done.returncode == 2 and done.stderr.startswith("The editor needs panda3d-imgui")


def test_without_the_panels_library_the_game_plays_and_f4_says_what_is_missing(display, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(NO_PANELS)
    with Desktop(tmp_path) as desktop:
        desktop.env["PYTHONPATH"] += f"{os.pathsep}{tmp_path}"
        game = walk(desktop)
        game.press("F4")
        game.wait_for("'The inspector needs panda3d-imgui' in app.notices.words")
        game.wait_for(f"world.tick > {game.ask('world.tick')}")


def test_a_projects_own_game_and_shaders_break_neither_its_tests_nor_the_panels(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTEST_ADDOPTS", raising=False)
    (tmp_path / "game.py").write_text("raise SystemExit('opens a window')")
    (tmp_path / "shaders").mkdir()
    (tmp_path / "test_mine.py").write_text(
        """
import shaders
from brodilka.view.panels.library import import_backend

def test_mine(seed):
    import_backend()
    import p3dimgui.backend, shaders as again
    assert p3dimgui.backend.VERT_SHADER and again is shaders
"""
    )
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=tmp_path, capture_output=True, text=True
    )
    assert "3 passed" in done.stdout, done.stdout
