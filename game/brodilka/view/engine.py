"""Opens the window, and keeps the engine's quirks in one place."""

import io
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any, Literal

import numpy as np
from panda3d.core import (
    AntialiasAttrib,
    FrameBufferProperties,
    GraphicsEngine,
    GraphicsPipe,
    GraphicsPipeSelection,
    GraphicsStateGuardian,
    NodePath,
    PNMImage,
    StringStream,
    WindowProperties,
    load_prc_file_data,
)

from brodilka.core.arrays import Floats
from brodilka.core.errors import BadInput
from brodilka.core.files import write_atomically
from brodilka.view.lighting import light
from brodilka.view.shaders import SHADERS, DriverLog

Quality = Literal["low", "medium", "high"]

WINDOW_SIZE = (1280, 720)  # points, which are pixels at an interface scale of 1
MOST_OF_DISPLAY = 0.9  # that a scaled window takes, which leaves room for its frame and the taskbar
SOFTWARE_RENDERERS = ("llvmpipe", "softpipe", "swiftshader", "software", "basic render", "gdi generic")
SETTINGS = """
gl-version 3 2
notify-level error
default-directnotify-level error
print-pipe-types false
textures-power-2 none
model-cache-dir
"""


def open_window(
    title: str,
    size: tuple[int, int] = WINDOW_SIZE,
    *,
    offscreen: bool = False,
    sound: bool = False,
) -> Any:
    """The Ursina app, with a core profile and none of its developer tools. A process can open only one."""
    no_display = sys.platform == "linux" and not os.environ.get("DISPLAY")
    if no_display and not offscreen:
        raise BadInput("no window can be opened: DISPLAY is not set; use a desktop, or xvfb-run")
    load_prc_file_data("", SETTINGS)
    if no_display:
        load_prc_file_data("", "load-display p3headlessgl")
    if not sound:
        load_prc_file_data("", "audio-library-name null")
    if sys.platform == "linux" and os.environ.get("LC_ALL") in ("C", "POSIX"):
        os.environ["LC_ALL"] = "C.UTF-8"  # or X delivers no letter outside ASCII
    log = DriverLog()
    with _quietly():
        # Held until the window is open: a bare X server resets when its last client leaves.
        pipe = GraphicsPipeSelection.get_global_ptr().make_default_pipe()
        if smooth_edges := _has_graphics_card(pipe):
            load_prc_file_data("", "framebuffer-multisample true\nmultisamples 4")
        if pipe is not None and not offscreen:
            size = scaled_size(size, pipe.get_display_zoom(), pipe)
        app = _start_ursina(title, size, offscreen)
    if not app.win.gsg.supports_glsl:
        raise BadInput("no window can be opened: the graphics driver must offer OpenGL 3.2")
    if smooth_edges:
        app.render.set_antialias(AntialiasAttrib.M_multisample)
    light(app.render)
    log.watch(app)
    return app


def scaled_size(size: tuple[int, int], scale: float, pipe: GraphicsPipe) -> tuple[int, int]:
    """In pixels. It grows only as far as the display has room."""
    room = min(pipe.get_display_width() / size[0], pipe.get_display_height() / size[1])
    factor = min(scale, max(MOST_OF_DISPLAY * room, 1))
    return round(size[0] * factor), round(size[1] * factor)


@contextmanager
def _quietly() -> Iterator[None]:
    """Ursina prints as it starts, and Xlib and OpenAL write straight to the error descriptor."""
    if sys.__stderr__ is None:  # as under pythonw, where there is no such descriptor
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    errors = os.dup(2)
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(io.StringIO()):
        os.dup2(nowhere.fileno(), 2)
        try:
            yield
        finally:
            os.dup2(errors, 2)
            os.close(errors)


def _has_graphics_card(pipe: GraphicsPipe | None) -> bool:
    """Asked of a throwaway buffer, since a window's multisampling is fixed as it opens."""
    if pipe is None or not pipe.is_valid():
        return False
    engine, tiny = GraphicsEngine(), WindowProperties(size=(1, 1))
    buffer = engine.make_output(
        pipe, "probe", 0, FrameBufferProperties(), tiny, GraphicsPipe.BF_refuse_window
    )
    found = buffer is not None and not _is_software(buffer.gsg)
    engine.remove_all_windows()
    return found


def _start_ursina(title: str, size: tuple[int, int], offscreen: bool) -> Any:
    # Ursina searches the program's folder, and every one in it, for each model that it is asked for.
    program, sys.argv[0] = sys.argv[0], str(SHADERS / "program")
    try:
        from ursina import Ursina, application, camera, window
    finally:
        sys.argv[0] = program

    application.load_settings = lambda: None  # it would run a Python file found beside the program
    application.print_info = application.print_warnings = False
    window.make_editor_gui = lambda: None  # its keys quit the game and change the render mode
    try:
        app = Ursina(
            title=title,
            icon="",
            size=size,
            borderless=False,
            fullscreen=False,
            window_type="offscreen" if offscreen else "onscreen",
        )
    except Exception as error:  # Panda3D raises a bare Exception
        raise BadInput(f"no window can be opened: it needs a display with OpenGL 3.2 ({error})") from error
    window.editor_ui = type(camera.ui)(parent=camera.ui, eternal=True)  # resizing looks for it
    application.hot_reloader.enabled = application.development_mode = False
    camera.overlay.enabled = False  # in a core profile it blacks out the window
    if not offscreen:
        window.update_aspect_ratio()
    else:
        camera.ui_lens.set_film_size(20 * size[0] / size[1], 20)
    return app


def running_app() -> Any:
    """The app that `open_window` made."""
    from ursina import application

    return application.base


def on_logout(stop: Callable[[], object]) -> None:
    """Call `stop` when the system asks the program to end, or its terminal closes."""
    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *details: stop())


def to_clip(node: NodePath) -> Floats:
    """The camera's view and lens as one matrix, for rows of points in the node's own space."""
    camera = running_app().cam
    parts = node.get_mat(camera), camera.node().get_lens().get_projection_mat()
    view, lens = (np.array([tuple(row) for row in part.rows]) for part in parts)
    return view @ lens


def is_software_renderer() -> bool:
    return _is_software(running_app().win.gsg)


def _is_software(driver: GraphicsStateGuardian) -> bool:
    return any(name in driver.driver_renderer.casefold() for name in SOFTWARE_RENDERERS)


def draw_now() -> None:
    """Show the scene as it stands, without waiting for the frame's end."""
    engine = running_app().graphics_engine
    engine.render_frame()
    engine.flip_frame()


def save_screenshot(path: Path) -> None:
    """Draw the scene as it stands and save it as a PNG."""
    app = running_app()
    app.graphics_engine.render_frame()
    app.graphics_engine.render_frame()  # the first may still be in the back buffer
    image, encoded = PNMImage(), StringStream()
    app.win.get_screenshot(image)
    image.remove_alpha()
    image.write(encoded, "screenshot.png")
    write_atomically(Path(path), encoded.data)
