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
