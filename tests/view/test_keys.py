import pytest

from tests.windows import Desktop

LISTENER = """
from brodilka.view.engine import open_window
app = open_window("keys", (320, 240))
from brodilka.view.keys import Keys
app.presses = []
app.keys = Keys(app.presses.append)
app.run()
"""


@pytest.mark.parametrize(("layout", "place_of_z"), [("us", "z"), ("ru", "z"), ("fr", "w")])
def test_walking_goes_by_place_and_shortcuts_by_printed_letter(tmp_path, layout, place_of_z):
    (tmp_path / "listener.py").write_text(LISTENER)
    with Desktop(tmp_path, layout=layout) as desktop:
        program = desktop.start("--script", "listener.py")
        with program.holding("w", "a", "Shift_L"):
            assert program.ask("sorted(base.keys.held)") == ["a", "shift", "w"]
        assert program.ask("base.keys.held") == []

        program.run("base.presses.clear()")
        program.press("ctrl+s", f"ctrl+{place_of_z}", f"shift+ctrl+{place_of_z}", "1", "Escape")
        shortcuts = program.ask("[press.shortcut for press in base.presses]")
        assert [name for name in shortcuts if not name.endswith(("control", "shift"))] == [
            "ctrl+s",
            "ctrl+z",
            "ctrl+shift+z",
            "1",
            "escape",
        ]


FEED = """
from panda3d.core import ButtonRegistry, ClockObject
button, device = ButtonRegistry.ptr().get_button, base.win.get_input_device(0)
base.clock.mode, base.clock.dt = ClockObject.M_non_real_time, 1 / 60
def over_frames(count, act):
    left = [count]
    def each(task):
        act()
        left[0] -= 1
        return task.cont if left[0] else task.done
    base.taskMgr.add(each, "feeding", sort=60)
"""


def test_a_key_that_the_system_does_not_repeat_by_place_still_repeats(tmp_path):
    (tmp_path / "listener.py").write_text(LISTENER)
    with Desktop(tmp_path) as desktop:
        program = desktop.start("--script", "listener.py")
        program.run(FEED)
        program.run("device.button_down(button('control')); device.raw_button_down(button('z'))")
        program.wait_for("len(base.presses) > 5")
        program.run("device.raw_button_up(button('z'))")
        program.frames()
        presses = program.ask("base.presses")
        assert presses[1:] == [["z", "ctrl+z", False]] + [["z", "ctrl+z", True]] * (len(presses) - 2)
        program.frames(30)
        assert program.ask("base.presses") == presses


def test_a_trackpad_swipe_is_a_few_notches_and_a_wheel_loses_none(tmp_path):
    panels = """
from imgui_bundle import imgui
from brodilka.view.panels.host import Panels
app.turned = []
Panels(lambda: app.turned.append(imgui.get_io().mouse_wheel))
app.run()"""
    (tmp_path / "listener.py").write_text(LISTENER.replace("app.run()", panels))
    with Desktop(tmp_path) as desktop:
        program = desktop.start("--script", "listener.py")
        program.run(FEED)
        program.run(
            "def notch(): device.button_down(button('wheel_up')); device.button_up(button('wheel_up'))"
        )

        def turned(frames, act):
            program.run(f"base.turned.clear(); base.presses.clear(); over_frames({frames}, {act})")
            program.frames(frames + 30)
            assert program.ask("len(base.presses) == sum(base.turned)")
            return program.ask("len(base.presses)")

        assert 3 < turned(30, "notch") < 9
        assert turned(70, "lambda: base.clock.frame_count % 7 or notch()") == 10
