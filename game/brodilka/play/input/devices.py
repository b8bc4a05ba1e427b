"""Keyboard, mouse and gamepad, gathered once a frame."""

from panda3d.core import GraphicsWindow, InputDevice
from ursina import application, input_handler

from brodilka.play.input.gamepad import Gamepad
from brodilka.play.input.mouse_capture import MouseCapture, Pixel
from brodilka.view.keys import Keys, Press


class Inputs:
    def __init__(self) -> None:
        app = application.base
        for pad in getattr(input_handler, "gamepads", ()):  # Ursina would take their button events first
            app.detachInputDevice(pad)
        input_handler.gamepads = []
        self._waiting: list[Press] = []
        self._keys = Keys(self._waiting.append)
        self._pointer = MouseCapture(app.win) if isinstance(app.win, GraphicsWindow) else None
        self.gamepad = Gamepad(lambda: app.devices.get_devices(InputDevice.DeviceClass.gamepad))
        self.presses: list[Press] = []
        self.held: set[str] = set()
        self.mouse_travel: Pixel = (0, 0)
        self.pointer_at: Pixel | None = None
        self.on_gamepad = False  # it was used last, so prompts name its buttons
        self.focused = False
        self.lost_focus = False  # in this frame

    def poll(self, dt: float) -> None:
        pressed, repeated = self.gamepad.poll(dt)
        self.presses = self._waiting + [Press(key, key, key not in pressed) for key in pressed + repeated]
        self.on_gamepad = bool(pressed) or (self.on_gamepad and not self._waiting)
        self._waiting.clear()
        self.held = self._keys.held | self.gamepad.held
        if self._pointer:
            focused = application.base.win.get_properties().foreground
            self.focused, self.lost_focus = focused, self.focused and not focused
            self.mouse_travel, self.pointer_at = self._pointer.travel(), self._pointer.position

    def pressed(self, *keys: str) -> bool:
        """Whether one of these went down in this frame."""
        return any(press.key in keys and not press.repeat for press in self.presses)

    def take_full_screen_key(self) -> bool:
        """F11, Alt+Enter or, since macOS keeps F11 for itself, Ctrl+Cmd+F. No menu sees the press."""
        is_mac_chord = {"control", "meta"} <= self.held
        wanted = ("alt+enter", *["ctrl+f"] * is_mac_chord)
        taken = [press for press in self.presses if press.shortcut in wanted or press.key == "f11"]
        self.presses = [press for press in self.presses if press not in taken]
        return any(not press.repeat for press in taken)

    def catch_pointer(self, wanted: bool) -> None:
        if self._pointer:
            self._pointer.catch(wanted and self.focused)

    def destroy(self) -> None:
        self.catch_pointer(False)
        self._keys.destroy()
