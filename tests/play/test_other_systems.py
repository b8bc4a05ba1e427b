"""What Panda3D reports on Windows and macOS, as its source says, fed to the game's input."""

from types import SimpleNamespace

import pytest
from panda3d.core import WindowProperties

from brodilka.play.input.devices import Inputs
from brodilka.play.input.gamepad import Gamepad
from brodilka.play.input.mouse_capture import MouseCapture
from brodilka.view.keys import Press
from tests.gamepads import PretendPad


def misread(right_x=0.0, right_y=0.0, l2=0.0, r2=0.0):
    """A PlayStation pad's right stick comes as the triggers, and its triggers as the right stick."""
    return {
        "left_trigger": (right_x + 1) / 2,
        "right_trigger": (1 - right_y) / 2,
        "right_x": 2 * l2 - 1,
        "right_y": 1 - 2 * r2,
    }


@pytest.mark.parametrize(("platform", "options"), [("win32", "rstick"), ("darwin", "back")])
def test_a_playstation_pad_rests_still_and_each_control_does_its_own_job(platform, options):
    pad = PretendPad()
    gamepad = Gamepad(lambda: [pad], platform)

    def feel(axes):
        pad.axes = axes
        return gamepad.poll(0.01)[0], gamepad.look

    pad.has_reported = False
    assert feel({}) == ([], (0, 0))
    pad.has_reported = True
    assert feel(misread(r2=0.5)) == ([], (0, 0)), "picked up with a finger on a trigger"
    assert feel(misread(0.02, -0.03)) == ([], (0, 0))
    assert feel(misread(right_x=1)) == ([], (1, 0))
    assert feel(misread(right_y=-1)) == ([], (0, -1))
    assert feel(misread(l2=0.5, r2=0.5)) == ([], (0, 0))
    assert feel(misread(r2=1)) == (["pad_rtrigger"], (0, 0))
    for button in ("face_b", "face_x", options):  # Cross, Circle and Options
        pad.tap(button)
    assert feel(misread())[0] == ["pad_face_a", "pad_face_b", "pad_start"]


@pytest.mark.parametrize(("platform", "click"), [("win32", "start"), ("darwin", "rstick")])
def test_a_playstation_trigger_is_one_button_to_rebind(platform, click):
    pad = PretendPad()
    gamepad = Gamepad(lambda: [pad], platform)
    pad.axes = misread()
    gamepad.poll(0.01)
    pad.axes = misread(r2=1)
    pad.tap(click)
    assert gamepad.poll(0.01)[0] == ["pad_rtrigger"]


def test_an_xbox_pad_beside_it_is_read_as_it_comes_and_a_hat_is_a_dpad():
    playstation, xbox = PretendPad(), PretendPad()
    playstation.axes = misread()
    gamepad = Gamepad(lambda: [playstation, xbox], "darwin")
    gamepad.poll(0.01)
    xbox.axes = {"right_x": -1}
    playstation.tap("hat_up")
    xbox.tap("face_b")
    assert gamepad.poll(0.01)[0] == ["pad_dpad_up", "pad_face_b"]
    assert gamepad.look == (-1, 0)


class MacWindow:
    """A caught pointer is pinned, and reports travel only if that is inside. Moving it unpins it."""

    size = (1280, 720)

    def __init__(self):
        self.is_inside = self.is_pinned = False
        self.x = self.y = 0
        self._mode = self._asked = WindowProperties.M_absolute

    def get_pointer(self, _):
        return SimpleNamespace(x=self.x, y=self.y, in_window=self.is_inside)

    def move_pointer(self, _, x, y):
        self.x, self.y, self.is_inside, self.is_pinned = x, y, True, False

    def request_properties(self, properties):
        self._asked = properties.mouse_mode

    def frame(self, travel):
        if self._asked != self._mode:
            self._mode, self.is_pinned = self._asked, self._asked == WindowProperties.M_relative
        self.x += travel * (self.is_inside and self.is_pinned)


def test_mouse_look_on_macos_works_wherever_the_pointer_was():
    window = MacWindow()
    mouse = MouseCapture(window, "darwin")

    def swipe():
        turns = []
        for _ in range(10):
            mouse.catch(True)
            window.frame(300)
            turns.append(mouse.travel())
        return turns[3:]

    assert swipe() == [(300, 0)] * 7
    window.is_inside = False  # as after leaving full screen
    assert swipe() == [(300, 0)] * 7


@pytest.mark.parametrize(
    ("key", "shortcut", "held", "toggles"),
    [
        ("f11", "f11", (), True),
        ("enter", "alt+enter", ("alt",), True),
        ("f", "ctrl+f", ("control", "meta"), True),
        ("f", "ctrl+f", ("meta",), False),
        ("enter", "enter", (), False),
    ],
)
def test_full_screen_has_keys_that_macos_leaves_alone(key, shortcut, held, toggles):
    inputs = SimpleNamespace(presses=[Press(key, shortcut, False)], held={key, *held})
    assert Inputs.take_full_screen_key(inputs) == toggles
    assert bool(inputs.presses) != toggles
