"""Lines, prefabs and broken rules, in the real window."""

import pytest

from brodilka.content.level.files import save_level
from tests.editor.designer import Designer
from tests.windows import Desktop

pytestmark = pytest.mark.usefixtures("display")


def test_points_are_dragged_a_prefab_goes_to_another_level_and_a_problem_leads_to_its_rule(tmp_path, yard):
    with Desktop(tmp_path) as desktop:
        designer = Designer(desktop, save_level(yard, yard.path).path)
        designer.press("t")
        designer.take("Build", "fence")
        for corner in (8, 0, -14), (16, 0, -14), (16, 0, -4), (8, 0, -14):
            designer.click_at(*corner)
        designer.drag_between((8, 0, -14), (6, 0, -16))
        designer.drag_between((16, 0, -9), (18, 0, -9))
        fence = [[6, 0, -16], [16, 0, -14], [18, 0, -9], [16, 0, -4], [6, 0, -16]]
        assert designer.objects()[-1]["points"] == fence
        designer.press("ctrl+z")
        assert designer.objects()[-1]["points"] == fence[:2] + fence[3:]

        for name, x in ("lever", -12), ("slide", -6):
            designer.take("Logic", name)
            designer.click_at(x, 0, -12)
        designer.press("6")
        designer.click_at(-12, 0, -12)
        designer.click_at(-5, 2, -12)
        designer.press("1")
        designer.drag_between((-15, 0, -15), (-3, 0, -10))
        designer.press("ctrl+p", "Return", "ctrl+s", "ctrl+n", "t")
        designer.choose("prefab tile")
        designer.click_at(10, 0, 10)
        assert [thing.get("group") for thing in designer.objects()] == [None, "prefab", "prefab"]
        assert designer.ask("bench.words.links") == [[[1], [2]]]

        designer.choose("row slide")
        designer.press("Delete")
        designer.choose("row rules[0]")
        designer.widget("rules.0.do.0.open")
        designer.press("ctrl+z", "ctrl+z")
        assert designer.ask("bench.level.rules") == [] and designer.output == ""
