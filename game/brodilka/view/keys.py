"""Keys and mouse buttons, named the same on every keyboard layout.

A letter, digit or sign is named after its place on a US keyboard, so "w" is the key above "s" in Moscow
and in Paris. Every other key has Panda3D's name: "space", "escape", "shift", "arrow_up", "f3", "mouse1".
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from direct.showbase.DirectObject import DirectObject
from panda3d.core import ButtonThrower, GraphicsWindow
from ursina import application

from brodilka.view.input_timing import RepeatTimer, WheelLimiter

# Command on a Mac does the job of Ctrl.
MODIFIERS = {"control": "ctrl", "meta": "ctrl", "alt": "alt", "shift": "shift"}
# Panda3D reports each of these and then the same key without its side.
SIDED = {side + name for side in "lr" for name in MODIFIERS}
REPEAT_EVERY, LONGEST_FRAME = 0.04, 0.05  # seconds
AFTER_INPUT = 1  # a task's order
LABELS = {
    "mouse1": "Left click",
    "mouse2": "Middle click",
    "mouse3": "Right click",
    "control": "Ctrl",
    "escape": "Esc",
}


class Press(NamedTuple):
    key: str  # by place: for moving and for key bindings
    shortcut: str  # by printed letter, after "ctrl+", "alt+" and "shift+" in that order: "ctrl+shift+z"
    repeat: bool  # the key was already down


class Keys(DirectObject):
    """Reports presses and releases as they come, and knows what is held."""

    def __init__(
        self, on_press: Callable[[Press], object], on_release: Callable[[str], object] = lambda key: None
    ) -> None:
        super().__init__()
        self.held: set[str] = set()
        self._on_press, self._on_release = on_press, on_release
        self._thrower = None
        self._wheel, self._timer = WheelLimiter(), RepeatTimer(REPEAT_EVERY)
        self._repeating: str | None = None
        if isinstance(application.base.win, GraphicsWindow):
            self._listen()

    def destroy(self) -> None:
        self.ignore_all()
        self.remove_all_tasks()
        if self._thrower is not None:
            self._thrower.remove_node()

    def _listen(self) -> None:
        # A thrower of our own: Ursina's glues modifiers to names and has no event for any key by place.
        name = f"keys-{id(self)}"
        thrower = ButtonThrower(name)
        thrower.specific_flag = False
        thrower.button_down_event = f"{name}-down"
        thrower.button_up_event = f"{name}-up"
        thrower.raw_button_down_event = f"{name}-place-down"
        thrower.raw_button_up_event = f"{name}-place-up"
        self._thrower = application.base.mouseWatcher.attach_new_node(thrower)
        self.accept(f"{name}-down", self._changed, [False, True])
        self.accept(f"{name}-up", self._changed, [False, False])
        self.accept(f"{name}-place-down", self._changed, [True, True])
        self.accept(f"{name}-place-up", self._changed, [True, False])
        self.accept("window-event", self._release_all_without_focus)
        self.add_task(self._repeat, name, sort=AFTER_INPUT)

    def _changed(self, by_place: bool, down: bool, key: str) -> None:
        if by_place != (len(key) == 1) or key in SIDED or key == "none":
            return
        if down and key.startswith("wheel") and not self._wheel.admits(application.base.clock.frame_time):
            return
        if down and key not in self.held:
            if not key.startswith(("mouse", "wheel", *MODIFIERS)):
                self._repeating = key
                self._timer.restart()
            self._press(key)
        elif not down and key in self.held:
            self.held.remove(key)
            self._on_release(key)

    def _repeat(self, task: Any) -> Any:
        """By our own clock, since only X11 repeats keys by their place. A hitch is not a long press."""
        clock, key = application.base.clock, self._repeating
        if key and key in self.held and self._timer.is_due(min(clock.dt, LONGEST_FRAME)):
            self._press(key)
        return task.cont

    def _press(self, key: str) -> None:
        repeat = key in self.held
        modifiers = dict.fromkeys(word for name, word in MODIFIERS.items() if name in self.held - {key})
        self.held.add(key)
        self._on_press(Press(key, "+".join([*modifiers, printed_letter(key)]), repeat))

    def _release_all_without_focus(self, window: GraphicsWindow) -> None:
        """Their releases go to whichever window has the focus now."""
        if not window.get_properties().foreground:
            for key in sorted(self.held):
                self._changed(len(key) == 1, False, key)


def printed_letter(key: str) -> str:
    """The Latin letter on this key, as shortcuts go by: "z" for "w" on a French layout. Else the key."""
    window = application.base.win
    if len(key) > 1 or key.isdigit() or not isinstance(window, GraphicsWindow):
        return key
    printed = window.get_keyboard_map().get_mapped_button(key).name
    return printed if len(printed) == 1 and printed.isascii() else key


def key_label(key: str) -> str:
    """What to call a key on screen."""
    return LABELS.get(key) or printed_letter(key).replace("_", " ").capitalize()
