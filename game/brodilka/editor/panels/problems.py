"""The list of a level's problems, as `brodilka check` finds them."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.content.level.objects import Level
from brodilka.editor.background_checks import CheckResult
from brodilka.editor.edits import START
from brodilka.editor.view_commands import frame_selection
from brodilka.editor.viewpoint import Viewpoint
from brodilka.editor.workbench import Workbench
from brodilka.view.panels.theme import ERROR, GOOD, WARNING, tint
from brodilka.view.panels.widgets import long_tooltip, row, visible_rows

if TYPE_CHECKING:
    from brodilka.lab.problems import Problem

SURROUNDINGS = (8, 0, 8)  # metres shown round a place
SIGNS = {
    "error": (icons.ICON_FA_CIRCLE_XMARK, ERROR),
    "warning": (icons.ICON_FA_TRIANGLE_EXCLAMATION, WARNING),
}


def draw_problems(
    bench: Workbench, answer: CheckResult | None, view: Viewpoint, show_rule: Callable[[int], object]
) -> None:
    """The list is faint while it is of an earlier state of the level."""
    if answer is None:
        imgui.text_disabled("Checking…")
        return
    checked = answer.request.level
    imgui.push_style_var(imgui.StyleVar_.alpha, 1.0 if checked == bench.level else 0.5)
    if not answer.problems:
        imgui.text_colored(tint(GOOD), f"{icons.ICON_FA_CIRCLE_CHECK} No problems")
    for at in visible_rows(len(answer.problems)):
        problem = answer.problems[at]
        sign, color = SIGNS[problem.severity]
        imgui.text_colored(tint(color), sign)
        imgui.same_line()
        if row(str(at), problem.message):
            if rule := re.match(r"rules\[(\d+)\]", problem.message):
                show_rule(int(rule[1]))
            else:
                _go_to(problem, checked, bench, view)
        long_tooltip(problem.message)
    imgui.pop_style_var()


def _go_to(problem: "Problem", checked: Level, bench: Workbench, view: Viewpoint) -> None:
    if problem.place:
        view.frame(np.subtract(problem.place, SURROUNDINGS), np.add(problem.place, SURROUNDINGS))
    else:
        bench.select([START] if problem.index is None else _find(bench.level, checked, problem.index))
        frame_selection(bench, view)


def _find(level: Level, checked: Level, index: int) -> list[int]:
    """Edits since the check may have renumbered the object, or deleted it."""
    same = [at for at, thing in enumerate(level.objects) if thing == checked.objects[index]]
    return [index] if index in same else same[:1]
