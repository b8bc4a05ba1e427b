"""The mouse pointer: caught for looking around, and free for menus."""

import math
import sys

from panda3d.core import GraphicsWindow, WindowProperties

Pixel = tuple[float, float]

LEASH = 0.2  # of the window's shorter side: how far the pointer strays before it is put back


class MouseCapture:
    def __init__(self, window: GraphicsWindow, platform: str = sys.platform) -> None:
        # macOS stalls the pointer after each move, but can report its travel without bounds instead.
        self._window, self._is_relative = window, platform == "darwin"
        self.caught = False
        self._last: Pixel | None = None
        self._moved_from: Pixel | None = None

    @property
    def position(self) -> Pixel | None:
        pointer = self._window.get_pointer(0)
        return (pointer.x, pointer.y) if pointer.in_window else None

    def catch(self, caught: bool) -> None:
        """Call once a frame.

        macOS pins the pointer where it is, and reports nothing while that is outside the window. Moving it
        unpins it, so it is centred first, and let go for a frame if the window has since left it behind.
        """
        if self._is_relative and self.caught and self.position is None:
            caught = False
        if caught == self.caught:
            return
        self.caught, self._last, self._moved_from = caught, None, None
        if caught and self._is_relative:
            self._centre()
        held = WindowProperties.M_relative if self._is_relative else WindowProperties.M_confined
        mode = held if caught else WindowProperties.M_absolute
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
        if strayed and not self._is_relative:
            self._centre()
            self._moved_from, self._last = now, self.position
        return now[0] - last[0], now[1] - last[1]

    def _centre(self) -> None:
        width, height = self._window.size
        self._window.move_pointer(0, width // 2, height // 2)
