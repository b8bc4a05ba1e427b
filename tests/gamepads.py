"""A stand-in for a gamepad, since X cannot fake one as it can a keyboard."""

from types import SimpleNamespace

from panda3d.core import ButtonEvent, GamepadButton, InputDevice


class PretendPad:
    """As much of Panda3D's InputDevice as the game reads."""

    def __init__(self):
        self.axes, self.has_reported = {}, True
        self._events = []

    def tap(self, button):
        handle = getattr(GamepadButton, button)()
        self._events += [
            SimpleNamespace(button=handle, type=kind) for kind in (ButtonEvent.T_down, ButtonEvent.T_up)
        ]

    def poll(self):
        pass

    def has_button_event(self):
        return bool(self._events)

    def get_button_events(self):
        events, self._events = self._events, []
        return SimpleNamespace(events=events)

    def find_axis(self, which):
        values = (value for name, value in self.axes.items() if getattr(InputDevice.Axis, name) == which)
        return SimpleNamespace(value=next(values, 0.0), known=self.has_reported)
