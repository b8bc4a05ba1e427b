"""Loads the shaders, and says so when the graphics driver rejects one."""

import atexit
import re
import sys
from collections import deque
from typing import Any

from panda3d.core import LineStream, NodePath, Notify, Shader, WindowProperties
from platformdirs import user_log_path

from brodilka.core.errors import BadInput
from brodilka.core.files import ASSETS, write_atomically

SHADERS = ASSETS / "shaders"
INCLUDE = re.compile(r'^#include "([\w.]+)"$', re.MULTILINE)
REJECTED_EVENT = "shader-rejected"  # sent with the words to show
MOST_LOG_LINES = 1000
AFTER_DRAWING = 51  # a task's order

_loaded: dict[str, Shader] = {}  # by the names of its files
_files_of: dict[Shader, tuple[str, str]] = {}
_has_grid = False


def load_shader(name: str, fragment: str | None = None) -> Shader:
    """`name`.vert with `name`.frag, or with another shader's fragment stage."""
    return _shader_of((f"{name}.vert", f"{fragment or name}.frag"))


def use_light_grid(root: NodePath, wanted: bool) -> None:
    """Swap the shaders under `root`, and those loaded from now on, for ones that read the grid or do not.

    Software rendering runs both sides of a branch, which would slow a level with no grid by a sixth.
    """
    global _has_grid
    if wanted != _has_grid:
        _has_grid = wanted
        for node in root.find_all_matches("**;+s"):
            if files := _files_of.get(node.get_shader()):
                node.set_shader(_shader_of(files))


def _shader_of(files: tuple[str, str]) -> Shader:
    if (key := " with ".join(files) + " and lamps" * _has_grid) not in _loaded:
        sources = [_source(file) for file in files]
        if _has_grid:
            sources = [source.replace("\n", "\n#define LIGHT_GRID\n", 1) for source in sources]
        _loaded[key] = Shader.make(Shader.SL_GLSL, *sources)
        _files_of[_loaded[key]] = files
    return _loaded[key]


def _source(file: str) -> str:
    return INCLUDE.sub(lambda found: _source(found[1]), (SHADERS / file).read_text(encoding="utf-8"))


class DriverLog:
    """Keeps Panda3D's complaints off the terminal, and writes them to a file once a shader is rejected."""

    def __init__(self) -> None:
        self._stream = LineStream()
        self._lines: deque[str] = deque(maxlen=MOST_LOG_LINES)
        self._rejected: list[str] = []
        Notify.ptr().set_ostream_ptr(self._stream, False)
        atexit.register(Notify.ptr().set_ostream_ptr, None, False)  # Panda3D outlives the stream

    def watch(self, app: Any) -> None:
        """A driver compiles a shader only when it first draws with it, which can be at any time."""
        app.taskMgr.add(self._check, "driver log", sort=AFTER_DRAWING, extraArgs=[app], appendTask=True)

    def _check(self, app: Any, task: Any) -> Any:
        while self._stream.is_text_available():
            self._lines.append(self._stream.get_line())
        rejected = [name for name, shader in _loaded.items() if shader.get_error_flag()]
        if rejected != self._rejected:
            self._rejected = rejected
            self._tell(app)
        return task.cont

    def _tell(self, app: Any) -> None:
        names, where = ", ".join(self._rejected), self._write(app.win.gsg)
        words = f"The graphics driver rejected a shader ({names}), so something is not drawn. {where}"
        print(words, file=sys.stderr)
        app.messenger.send(REJECTED_EVENT, [words])
        if hasattr(app.win, "request_properties"):  # it may be the shader that draws text
            app.win.request_properties(WindowProperties(title=words))

    def _write(self, driver: Any) -> str:
        path = user_log_path("brodilka") / "graphics.log"
        heading = [driver.driver_vendor, driver.driver_renderer, driver.driver_version, *self._rejected, ""]
        try:
            write_atomically(path, "\n".join([*heading, *self._lines, ""]).encode())
        except BadInput as problem:
            return str(problem)
        return f"Its reasons are in {path}"
