"""Hosts Dear ImGui in the game's window, for the editor's and the inspector's panels."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import imgui_bundle
import pyperclip
from imgui_bundle import imgui
from panda3d.core import GraphicsOutput, Texture
from ursina import camera

from brodilka.view.engine import running_app
from brodilka.view.keys import Keys, Press
from brodilka.view.lighting import load_shader
from brodilka.view.nodes import never_cull
from brodilka.view.panels.library import import_backend
from brodilka.view.panels.theme import apply_theme

FONTS = Path(imgui_bundle.__file__).parent / "assets" / "fonts"
FONT_SIZE = 15.0  # pixels
ICON_SIZE = 12.0
# Panda3D sends input events at 0, and draws at 50.
GATE_ORDER, FRAME_ORDER, DRAW_ORDER = 4, 5, 6


class Panels:
    """Calls `draw` every frame while it is shown. Any number of them share the window."""

    def __init__(self, draw: Callable[[], object]) -> None:
        app = running_app()
        if not hasattr(app, "panel_host"):
            app.panel_host = Host(app)
        self._host: Host = app.panel_host
        self._draw = draw
        self.show()

    @property
    def shown(self) -> bool:
        return self._draw in self._host.drawers

    @property
    def wants_keyboard(self) -> bool:
        """A field is being typed into."""
        return self.shown and imgui.get_io().want_text_input

    def show(self) -> None:
        if not self.shown:
            self._host.drawers.append(self._draw)

    def hide(self) -> None:
        """Hidden panels cost nothing, and need no other cleaning up."""
        if self.shown:
            self._host.drawers.remove(self._draw)

    def picture(self, source: GraphicsOutput | Texture) -> imgui.ImTextureRef:
        """What `imgui.image` needs to show a texture buffer, or a texture whose first row is its top."""
        backend = self._host.backend
        if isinstance(source, GraphicsOutput):
            return backend.load_graphics_buffer(source)
        picture = backend.load_texture(Texture())  # it would turn a real one over, in place
        backend.textures[picture.get_tex_id()] = source
        return picture


class Host:
    """The one ImGui context, with panda3d-imgui's drawing and input fitted to Ursina and a core profile."""

    def __init__(self, app: Any) -> None:
        self.drawers: list[Callable[[], object]] = []
        self._app = app
        self._copied = ""
        self.backend = import_backend()(app.win, camera.ui)
        root = self.backend.root
        root.set_shader(load_shader("panels"))
        root.set_bin("unsorted", 0)
        root.set_depth_write(False)
        never_cull(root)
        io = imgui.get_io()
        io.set_ini_filename("")
        io.config_flags |= imgui.ConfigFlags_.docking_enable
        io.config_drag_click_to_input_text = True
        _load_fonts(io)
        apply_theme(imgui.get_style())
        imgui.get_platform_io().platform_set_clipboard_text_fn = lambda _, text: self.copy(text)
        imgui.get_platform_io().platform_get_clipboard_text_fn = lambda _: self.paste()
        self._keys = Keys(self._pass_on_shortcut)
        # Added anew, since Panda3D would put off a task whose first order had already passed in this frame.
        (new_frame,) = app.taskMgr.getTasksNamed("imgui-new-frame")
        new_frame.remove()
        app.taskMgr.add(new_frame, sort=FRAME_ORDER)
        self.backend.hide()  # until the gate opens a whole frame
        app.taskMgr.add(self._gate, "panels-gate", sort=GATE_ORDER)
        app.taskMgr.add(self._draw, "panels-draw", sort=DRAW_ORDER)

    def copy(self, text: str) -> None:
        self._copied = text
        with suppress(pyperclip.PyperclipException):  # Linux with neither xclip nor wl-clipboard
            pyperclip.copy(text)

    def paste(self) -> str:
        with suppress(pyperclip.PyperclipException):
            return str(pyperclip.paste())
        return self._copied

    def _gate(self, task: Any) -> Any:
        """The backend runs while its root is shown, which must not change in the middle of a frame."""
        io = imgui.get_io()
        if self.drawers:
            self.backend.show()
            io.display_size = imgui.ImVec2(*self._app.win.size)
            self.backend.root.set_shader_input("window_size", tuple(self._app.win.size))
        else:
            self.backend.hide()
            io.clear_events_queue()  # or all that was typed meanwhile would arrive at the next show
            io.clear_input_keys()
            io.clear_input_mouse()
        return task.cont

    def _draw(self, task: Any) -> Any:
        if not self.backend.root.is_hidden():
            for draw in list(self.drawers):
                draw()
        return task.cont

    def _pass_on_shortcut(self, press: Press) -> None:
        """On a Russian layout the backend knows no letters, so Ctrl+A, C, V, X and Z would die in fields."""
        is_letter = len(press.key) == 1 and press.key.isalpha()
        if is_letter and press.shortcut.startswith("ctrl+"):
            printed = self._app.win.get_keyboard_map().get_mapped_button(press.key)
            if not printed.has_ascii_equivalent():
                for down in (True, False):
                    imgui.get_io().add_key_event(getattr(imgui.Key, press.key), down)


def _load_fonts(io: imgui.IO) -> None:
    """Roboto has Latin, Greek and Cyrillic. Font Awesome's icons are `imgui_bundle.icons_fontawesome_6`."""
    io.font_default = io.fonts.add_font_from_file_ttf(str(FONTS / "Roboto" / "Roboto-Regular.ttf"), FONT_SIZE)
    icons = imgui.ImFontConfig()
    icons.merge_mode = True
    icons.glyph_min_advance_x = FONT_SIZE
    io.fonts.add_font_from_file_ttf(str(FONTS / "Font_Awesome_6_Free-Solid-900.otf"), ICON_SIZE, icons)
    imgui.get_style().font_size_base = FONT_SIZE
