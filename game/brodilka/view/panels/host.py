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

from brodilka.view.display import interface_scale, size_in_points
from brodilka.view.engine import running_app
from brodilka.view.keys import Keys, Press
from brodilka.view.nodes import never_cull
from brodilka.view.panels.library import import_backend
from brodilka.view.panels.theme import apply_theme
from brodilka.view.shaders import load_shader

FONTS = Path(imgui_bundle.__file__).parent / "assets" / "fonts"
FONT_SIZE = 15.0  # pixels
ICON_SIZE = 12.0
# Panda3D sends input events at 0, and draws at 50.
FRAME_ORDER = 6
NOWHERE = (-imgui.FLT_MAX, -imgui.FLT_MAX)
WHEEL_STEPS = {"wheel_up": (0, 1), "wheel_down": (0, -1), "wheel_left": (1, 0), "wheel_right": (-1, 0)}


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


def close_panels() -> None:
    """Leave nothing of them in the app, unless some are still shown."""
    app = running_app()
    if hasattr(app, "panel_host") and not app.panel_host.drawers:
        app.panel_host.destroy()
        del app.panel_host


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
        self._keys = Keys(self._pass_on)
        self.backend.accept("buttonDown", self._button_down)
        # The backend's own frames are in pixels, and ours are in points.
        app.taskMgr.remove("imgui-new-frame")
        self.backend.hide()  # until a whole frame has been made
        app.taskMgr.add(self._frame, "panels", sort=FRAME_ORDER)

    def destroy(self) -> None:
        for task in ("panels", "imgui-render-frame"):
            self._app.taskMgr.remove(task)
        self._keys.destroy()
        self.backend.ignore_all()
        self.backend.root.remove_node()
        imgui.destroy_context(self.backend.context)

    def copy(self, text: str) -> None:
        self._copied = text
        with suppress(pyperclip.PyperclipException):  # Linux with neither xclip nor wl-clipboard
            pyperclip.copy(text)

    def paste(self) -> str:
        with suppress(pyperclip.PyperclipException):
            return str(pyperclip.paste())
        return self._copied

    def _frame(self, task: Any) -> Any:
        """The backend draws while its root is shown, which must not change in the middle of a frame."""
        io = imgui.get_io()
        if not self.drawers:
            self.backend.hide()
            io.clear_events_queue()  # or all that was typed meanwhile would arrive at the next show
            io.clear_input_keys()
            io.clear_input_mouse()
            return task.cont
        self.backend.show()
        scale, size, pointer = interface_scale(), size_in_points(), self._app.win.get_pointer(0)
        self.backend.root.set_shader_input("window_size", size)
        io.display_size, io.delta_time = imgui.ImVec2(*size), self._app.clock.dt
        io.mouse_pos = imgui.ImVec2(*(pointer.x / scale, pointer.y / scale) if pointer.in_window else NOWHERE)
        io.display_framebuffer_scale = imgui.ImVec2(scale, scale)  # letters are made at the size that is seen
        imgui.new_frame()
        for draw in list(self.drawers):
            draw()
        io.display_framebuffer_scale = imgui.ImVec2(1, 1)  # the backend would clip by it wrongly
        return task.cont

    def _button_down(self, name: str) -> None:
        """In place of the backend's listener, which takes each twitch of a trackpad for a turn of a wheel."""
        if "wheel" not in name:
            self.backend._ImGuiBackend__onButton(name, True)

    def _pass_on(self, press: Press) -> None:
        if press.key in WHEEL_STEPS:
            imgui.get_io().add_mouse_wheel_event(*WHEEL_STEPS[press.key])
        # On a Russian layout the backend knows no letters, so Ctrl+A, C, V, X and Z would die in fields.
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
