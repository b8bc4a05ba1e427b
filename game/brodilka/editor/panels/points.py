"""The inspector's list of a route's or a fence's points."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.content.level.objects import Route
from brodilka.editor import edits, lines
from brodilka.editor.edits import FieldPath, with_value
from brodilka.editor.form_fields import fields_of
from brodilka.editor.lines import Line
from brodilka.editor.panels.form import Form
from brodilka.editor.workbench import Workbench
from brodilka.view.panels.theme import FAINT
from brodilka.view.panels.widgets import icon_button, say, visible_rows

NUMBER_WIDTH, PAUSE_WIDTH = 32, 56  # pixels


def draw_points(bench: Workbench, line: Line) -> None:
    def edit(name: str, make: Callable[[], Line], path: FieldPath | None = None) -> None:
        bench.attempt(name, lambda: edits.put(bench.level, {bench.selection[0]: make()}), path)

    def change(path: FieldPath, value: Any) -> None:
        at = int(path[1])
        if isinstance(line, Route) and path[0] == "pauses":
            edit("Set pause", partial(lines.with_pause, line, at, value), path)
        else:
            point = with_value(line.points[at], path[2:], value)
            edit("Move point", partial(lines.with_point, line, at, point), path)

    is_route, fields = isinstance(line, Route), fields_of(Route)
    form = Form(
        [with_value(line, ("pauses",), lines.pauses_of(line)) if isinstance(line, Route) else line], change
    )
    imgui.separator_text("Points, and the pause at each" if is_route else "Points")
    say("Drag a point in the view, or the dot between two to add one.", FAINT)
    for at in visible_rows(len(line.points)):
        imgui.push_id(at)
        imgui.align_text_to_frame_padding()
        imgui.text(str(at + 1))
        imgui.same_line(NUMBER_WIDTH)
        room = imgui.get_content_region_avail().x - imgui.get_frame_height() - 2
        form.widget(fields["points"].parts[0], ("points", at), room - (PAUSE_WIDTH + 6) * is_route)
        if is_route:
            imgui.same_line(0, 6)
            form.widget(replace(fields["pauses"].parts[0], name="pause"), ("pauses", at), PAUSE_WIDTH)
        imgui.same_line(0, 2)
        if icon_button(icons.ICON_FA_XMARK, "Remove"):
            edit("Remove point", partial(lines.spliced, line, at, at + 1, []))
        imgui.pop_id()
