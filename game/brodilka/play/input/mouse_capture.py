"""The mouse pointer: caught for looking around, and free for menus."""

import math
import sys

from panda3d.core import GraphicsWindow, WindowProperties

Pixel = tuple[float, float]

# macOS stalls the pointer after each move, but can report its travel without bounds instead.
CAUGHT = WindowProperties.M_relative if sys.platform == "darwin" else WindowProperties.M_confined
LEASH = 0.2  # of the window's shorter side: how far the pointer strays before it is put back


class MouseCapture:
    def __init__(self, window: GraphicsWindow) -> None:
        self._window = window
        self.caught = False
        self._last: Pixel | None = None
        self._moved_from: Pixel | None = None

    @property
    def position(self) -> Pixel | None:
        pointer = self._window.get_pointer(0)
        return (pointer.x, pointer.y) if pointer.in_window else None

    def catch(self, caught: bool) -> None:
        if caught != self.caught:
            self.caught, self._last, self._moved_from = caught, None, None
            mode = CAUGHT if caught else WindowProperties.M_absolute
            self._window.request_properties(WindowProperties(cursor_hidden=caught, mouse_mode=mode))

    def travel(self) -> Pixel:
        """Pixels moved since the last call.

        It is never measured from the centre: remote desktops and virtual machines ignore or undo a request
        to put the pointer there, and the view would spin under a still mouse.
        """
        last, now = self._last, self.position if self.caught else None
        moved_from, self._moved_from, self._last = self._moved_from, None, now
        if last is None or now is None or now in (last, moved_from):
            return 0, 0
        width, height = self._window.size
        strayed = math.dist(now, (width / 2, height / 2)) > LEASH * min(width, height)
        if strayed and self._window.get_properties().mouse_mode != WindowProperties.M_relative:
            self._window.move_pointer(0, width // 2, height // 2)
            self._moved_from, self._last = now, self.position
        return now[0] - last[0], now[1] - last[1]
