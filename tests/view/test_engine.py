"""Opening a window on machines unlike ours."""

import os
import re
import subprocess
import sys

from brodilka.view.shaders import SHADERS
from tests.windows import ROOT

PICKY_DRIVER = """
from brodilka.view import shaders
from brodilka.view.engine import open_window
app = open_window("Picky", (64, 64), offscreen=True)
from brodilka.content.level.geometry import object_meshes
from brodilka.content.level.objects import Box
from brodilka.play.notices import Notices
from brodilka.view.nodes import mesh_node

notices, source = Notices(), shaders._source
shaders._source = lambda file: source(file) + "gibberish" * (file == "solid.vert")
mesh_node(object_meshes(Box(position=(0, 0, 0), size=(2, 2, 2)), {})).reparent_to(app.render)
for _ in range(4):
    app.step()
print(notices.words)
"""
NO_CONSOLE = """
import os, sys
from brodilka.view.engine import open_window
sys.stdout = sys.stderr = sys.__stdout__ = sys.__stderr__ = None
os.close(2)
open_window("No console", (64, 64), offscreen=True).step()
"""


def run(script, tmp_path):
    env = os.environ | {"XDG_STATE_HOME": str(tmp_path), "PYTHONPATH": str(ROOT / "game")}
    return subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True, timeout=90)


def test_a_rejected_shader_is_reported_once_with_a_log_of_the_drivers_reasons(display, tmp_path):
    done = run(PICKY_DRIVER, tmp_path)
    (log,) = tmp_path.rglob("*.log")
    assert (done.returncode, done.stdout) == (0, done.stderr)
    assert done.stderr.count("rejected a shader (solid.vert") == 1 and str(log) in done.stderr
    assert "syntax error" in log.read_text()


def test_a_window_opens_with_no_console_as_under_pythonw(display, tmp_path):
    assert run(NO_CONSOLE, tmp_path).returncode == 0
    assert not list(tmp_path.iterdir())


def test_no_shader_takes_a_derivative_in_a_branch_where_glsl_leaves_it_undefined():
    needs_neighbours = re.compile(r"\b(texture|dFdx|dFdy|fwidth)\(")
    in_a_branch = re.compile(r"^ {8}|\bif\b|\belse\b|\?")
    lines = [line for file in SHADERS.iterdir() for line in file.read_text().splitlines()]
    uses = [line.split("//")[0] for line in lines if needs_neighbours.search(line)]
    assert uses and not list(filter(in_a_branch.search, uses))
