"""A night scene is made, packed and opened again in the real window."""

import shutil

import numpy as np
import pytest

from tests.editor.designer import Designer
from tests.windows import Desktop, wait_until

pytestmark = pytest.mark.usefixtures("display")


def test_a_designer_lights_a_night_packs_it_and_opens_the_pack(tmp_path):
    with Desktop(tmp_path) as desktop:
        designer = Designer(desktop)

        def brightness():
            designer.frames()
            designer.wait_for("editor.viewport.scenery.settled")
            picture = designer.screenshot()
            pixels = (np.round(designer.pixel(x, 0, -1.3)).astype(int).tolist() for x in (-3.3, 17.3))
            return [sum(picture.getpixel(tuple(pixel))) for pixel in pixels]

        day = brightness()[1]
        designer.choose("Time of day")
        designer.enter("light.hour", "0")
        designer.choose("lamp")
        designer.click_at(0, 0, 0)
        by_the_lamp, away = brightness()
        assert away < day / 2 and by_the_lamp > 1.5 * away
        designer.press("ctrl+shift+e")
        designer.wait_for("len(editor.dialogs.stack)")
        designer.frames()
        designer.type("../../../yard")  # out of My levels
        designer.press("Return")
        wait_until((tmp_path / "yard.brodilka").exists)
        designer.wait_for("not editor.dialogs.stack")
        designer.press("ctrl+o")
        designer.wait_for("len(editor.dialogs.stack)")
        designer.frames()
        designer.type("../../../yard.brodilka")
        designer.press("Return")
        designer.choose("Don't save")
        designer.wait_for("bench.document.path.parent.name == 'yard'")
        assert designer.objects()[-1]["type"] == "lamp" and designer.ask("bench.level.light.hour") < 1
        assert not designer.output


@pytest.mark.skipif(not shutil.which("objdump"), reason="export needs binutils")
def test_a_designer_edits_during_an_export_and_cancels_it(tmp_path):
    with Desktop(tmp_path) as desktop:
        designer = Designer(desktop)
        designer.choose("File", "Export a game")
        designer.wait_for("len(editor.dialogs.stack)")
        designer.frames()
        designer.type(str(tmp_path / "game"))
        designer.press("Return")
        wait_until(lambda: list(tmp_path.glob(".export-*/freeze.log")))
        designer.choose("Keep editing", "box")
        designer.click_at(0, 0, 0)
        assert len(designer.objects()) == 2
        designer.choose("File", "Export a game", "Cancel")
        wait_until(lambda: not list(tmp_path.glob(".export-*")))
        assert not (designer.dialog() or designer.output or (tmp_path / "game").exists())
