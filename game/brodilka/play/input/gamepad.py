"""Gamepads, plugged in at any time, read as two sticks and some keys named "pad_…"."""

import math
import sys
from collections.abc import Callable, Iterable

from panda3d.core import ButtonEvent, InputDevice

from brodilka.play.input.pad_layout import Axes, PadLayout
from brodilka.view.input_timing import RepeatTimer

Stick = tuple[float, float]  # right and up, within the unit circle

DEAD_ZONE = 0.18  # of a stick's travel
PUSHED = 0.55  # of a stick's or trigger's travel, where it counts as a key
REPEAT_EVERY = 0.11  # seconds, as a held key repeats in a menu


class Gamepad:
    def __init__(self, devices: Callable[[], Iterable[InputDevice]], platform: str = sys.platform) -> None:
        self.devices = devices
        self.held: set[str] = set()
        self.move: Stick = (0, 0)
        self.look: Stick = (0, 0)
        self._buttons: set[str] = set()
        self._timer, self._platform = RepeatTimer(REPEAT_EVERY), platform
        self._layouts: dict[InputDevice, PadLayout] = {}

    def poll(self, dt: float) -> tuple[list[str], list[str]]:
        """The keys pressed since the last call, and those that repeat."""
        devices = list(self.devices())
        self._layouts = {pad: self._layouts.get(pad) or PadLayout(self._platform) for pad in devices}
        for device in devices:
            device.poll()
        readings = [Axes(), *(layout.axes(device) for device, layout in self._layouts.items())]
        axes = Axes(*(max(values, key=abs) for values in zip(*readings, strict=True)))
        pressed = [key for device in devices for key in self._read_buttons(device)]
        if not devices:
            self._buttons.clear()
        self.move = _beyond_dead_zone(axes.left_x, axes.left_y)
        self.look = _beyond_dead_zone(axes.right_x, axes.right_y)
        travel = {
            "pad_stick_right": self.move[0],
            "pad_stick_left": -self.move[0],
            "pad_stick_up": self.move[1],
            "pad_stick_down": -self.move[1],
            "pad_ltrigger": axes.left_trigger,
            "pad_rtrigger": axes.right_trigger,
        }
        pushed = {key for key, amount in travel.items() if amount > PUSHED}
        pressed += sorted(pushed - self.held - set(pressed))
        self.held = self._buttons | pushed
        if pressed or not self.held:
            self._timer.restart()
            return pressed, []
        return [], sorted(self.held) if self._timer.is_due(dt) else []

    def _read_buttons(self, device: InputDevice) -> Iterable[str]:
        """Events rather than states, so that a tap between two frames counts."""
        for event in device.get_button_events().events if device.has_button_event() else ():
            key = f"pad_{self._layouts[device].button(event.button.name)}"
            if event.type == ButtonEvent.T_down:
                self._buttons.add(key)
                yield key
            elif event.type == ButtonEvent.T_up:
                self._buttons.discard(key)


def _beyond_dead_zone(x: float, y: float) -> Stick:
    length = math.hypot(x, y)
    if length <= DEAD_ZONE:
        return 0, 0
    scale = (min(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / length
    return x * scale, y * scale
