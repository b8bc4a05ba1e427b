"""Steers the viewpoint by mouse and keys, and hands the rest of the mouse to the tools."""

from collections.abc import Callable

import numpy as np
from imgui_bundle import imgui

from brodilka.core.arrays import Floats
from brodilka.editor.tools.tool import PointerState
from brodilka.editor.viewpoint import Viewpoint

LEFT, RIGHT, MIDDLE = 0, 1, 2
FLY_KEYS = {"d": (1, 0, 0), "a": (-1, 0, 0), "e": (0, 1, 0), "q": (0, -1, 0), "w": (0, 0, 1), "s": (0, 0, -1)}
FLY_SPEED = 0.8  # distances to the focus, a second
SLOWEST_FLIGHT = 6.0  # metres a second
BOOST = 3
ZOOM_STEP = 0.85  # for each notch of the wheel
LONGEST_FRAME = 0.1  # seconds


class Navigation:
    def __init__(self, view: Viewpoint, ground_on_ray: Callable[[Floats, Floats], Floats | None]) -> None:
        self.pixel = view.middle  # where the pointer last was in the window
        self._view, self._ground_on_ray = view, ground_on_ray
        self._button: int | None = None  # the one that is steering
        self._flying: set[str] = set()

    def press(self, key: str) -> None:
        """Only keys that went down with no modifier and outside any field fly, so Ctrl+S moves nothing."""
        self._flying.add(key)

    def update(self, held: set[str], may_steer: bool) -> PointerState:
        io, last = imgui.get_io(), self.pixel
        in_window = imgui.is_mouse_pos_valid()
        self.pixel = np.array(tuple(io.mouse_pos)) if in_window else last
        over = in_window and bool(self._view.contains(self.pixel)) and not _is_covered()
        free = over and not io.want_capture_mouse  # which holds all through a drag out of the palette
        if self._button is not None:
            self._steer(self._button, self.pixel - last)
        elif free and may_steer:
            buttons = (RIGHT, MIDDLE, LEFT) if io.key_alt else (RIGHT, MIDDLE)
            self._button = next(filter(imgui.is_mouse_clicked, buttons), None)
        if free and io.mouse_wheel:
            self._zoom(ZOOM_STEP**io.mouse_wheel)
        self._fly(held, min(io.delta_time, LONGEST_FRAME) * (BOOST if io.key_shift else 1))
        over = over and self._button is None and not io.key_alt
        pressed = over and free and imgui.is_mouse_clicked(LEFT)
        return PointerState(
            self.pixel, over, pressed, imgui.is_mouse_down(LEFT), io.key_shift, io.key_ctrl, io.delta_time
        )

    def _steer(self, button: int, pixels: Floats) -> None:
        view = self._view
        if not imgui.is_mouse_down(button):
            self._button = None
        elif button == RIGHT:
            (view.pan if view.flat else view.look)(pixels)
        else:
            (view.pan if imgui.get_io().key_shift else view.orbit)(pixels)

    def _zoom(self, factor: float) -> None:
        """Toward the ground under the pointer or, over the void, toward that side of the focus."""
        view = self._view
        if (toward := self._ground_on_ray(*view.ray(self.pixel))) is None:
            toward = view.on_plane(self.pixel, view.focus, view.axes[2])
        view.zoom(factor, view.focus if toward is None else toward)

    def _fly(self, held: set[str], seconds: float) -> None:
        self._flying &= held
        if self._flying:
            way = np.sum([FLY_KEYS[key] for key in self._flying], axis=0)
            self._view.fly(*way * max(self._view.distance * FLY_SPEED, SLOWEST_FLIGHT) * seconds)


def _is_covered() -> bool:
    """Whether a panel is under the pointer, or a menu is open."""
    flags = imgui.HoveredFlags_.any_window | imgui.HoveredFlags_.allow_when_blocked_by_active_item
    return imgui.is_window_hovered(flags) or imgui.is_popup_open("", imgui.PopupFlags_.any_popup)
