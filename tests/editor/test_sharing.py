"""A night scene is made, packed and opened again in the real window."""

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
            designer.wait_for("find('Scenery').settled")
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
        designer.type(str(pack := tmp_path / "yard.brodilka"))
        designer.press("Return")
        wait_until(pack.exists)
        designer.wait_for("not editor.dialogs.stack")
        designer.press("ctrl+o")
        designer.wait_for("len(editor.dialogs.stack)")
        designer.frames()
        designer.type(str(pack))
        designer.press("Return")
        designer.choose("Don't save")
        designer.wait_for("bench.document.path.parent.name == 'yard'")
        assert designer.objects()[-1]["type"] == "lamp" and designer.ask("bench.level.light.hour") < 1
        assert not designer.output
