"""The diagram's page: activities, the chains that they play and their rows, with the running ones lit."""

import numpy as np
from imgui_bundle import icons_fontawesome_6 as icons
from imgui_bundle import imgui

from brodilka.ai.explain import Explanation
from brodilka.content.species.format import ENTRIES, Activity, Species
from brodilka.editor.edits import value_at
from brodilka.editor.form_fields import fields_of
from brodilka.editor.workshop import mind_edits
from brodilka.editor.workshop.bench import SpeciesBench
from brodilka.editor.workshop.diagram import GUTTER, Box, Link, boxes_of, join, joining, links_of, row_named
from brodilka.editor.workshop.panels.activity_form import draw_selected, exists
from brodilka.editor.workshop.panels.mind import add_activity_button
from brodilka.editor.workshop.panels.pickers import picked
from brodilka.editor.workshop.statements import Keys
from brodilka.inspector.colors import activity_color
from brodilka.view.panels.theme import ACCENT, FAINT, GOOD, SHADE, TEXT, ink
from brodilka.view.panels.widgets import clipped_text, printable, say

SMALL_FONT, ARROW = 12, 5  # pixels
FORM_LINES = len(fields_of(Activity)) // 2 + 1.3  # two fields a line, under a heading
BOX, LIT_BOX = "#38434b", "#3f6b2c"
HINT = "Drag one box onto another to link them, and again to part them."
NOTHING_CHOSEN = (
    "Click a box to change it. An arrow on the left leads to an activity that may follow; "
    "an activity with none may be followed by any."
)


class DiagramPage:
    def __init__(self, bench: SpeciesBench) -> None:
        self._bench = bench

    def draw(self, explanation: Explanation | None) -> None:
        bench = self._bench
        add_activity_button(bench)
        imgui.same_line(0, 3)
        opens = imgui.button(f"{icons.ICON_FA_PLUS} Chain###add chain")
        absent = {
            name: "The game enters it by itself" for name in ENTRIES if name not in bench.draft.species.states
        }
        typed = picked("chain", opens, absent, or_new="One of these, or a name of its own, then Enter")
        if typed and (added := bench.attempt(mind_edits.add_chain, typed)):
            bench.selected = "states", added, 0
        imgui.same_line()
        imgui.text_disabled(HINT)
        imgui.push_style_color(imgui.Col_.child_bg, ink(SHADE, 0.85))
        form_height = FORM_LINES * imgui.get_frame_height_with_spacing()
        imgui.begin_child("diagram", (0, -form_height), 0, imgui.WindowFlags_.horizontal_scrollbar)
        imgui.pop_style_color()
        self._draw_diagram(bench.draft.species, running_in(explanation))
        imgui.end_child()
        imgui.begin_child("form")
        if exists(bench, bench.selected) and bench.selected[0] != "emotions":
            draw_selected(bench)
        else:
            say(NOTHING_CHOSEN, FAINT)
        imgui.end_child()

    def _draw_diagram(self, species: Species, running: set[Keys]) -> None:
        bench, (x, y) = self._bench, imgui.get_cursor_screen_pos()
        boxes = {
            keys: Box(x + it.left, y + it.top, x + it.right, y + it.bottom)
            for keys, it in boxes_of(species).items()
        }
        for link in links_of(species):
            if link.end in boxes:
                is_chosen = link.start == bench.selected
                is_lit = link.kind == "plays" and running >= {link.start, link.end}
                color = ink(GOOD) if is_lit else ink(ACCENT) if is_chosen else ink(FAINT, 0.6)
                _draw_link(
                    link, boxes[link.start], boxes[link.end], color, 2.2 if is_lit or is_chosen else 1.3
                )
        for keys, box in boxes.items():
            imgui.set_cursor_screen_pos((box.left, box.top))
            imgui.invisible_button(
                ".".join(map(str, keys)) + " box", (box.right - box.left, box.bottom - box.top)
            )
            if imgui.is_item_visible():
                _draw_box(species, keys, box, keys in running, keys == bench.selected)
            if imgui.is_item_activated():
                bench.selected = keys
            elif imgui.is_item_active() or imgui.is_item_deactivated():
                self._drag(keys, boxes)
            if len(keys) == 3 and (*keys[:2], int(keys[2]) + 1) not in boxes:
                imgui.set_cursor_screen_pos((box.right + 12, box.top + 6))
                if imgui.small_button(f"+###{keys[1]} add row"):
                    bench.attempt(mind_edits.add_row, keys[1])
                    bench.selected = (*keys[:2], int(keys[2]) + 1)
                imgui.set_item_tooltip("Add a row")

    def _drag(self, start: Keys, boxes: dict[Keys, Box]) -> None:
        x, y = imgui.get_mouse_pos()
        under = (keys for keys, it in boxes.items() if it.left <= x <= it.right and it.top <= y <= it.bottom)
        end = next(under, None)
        if not imgui.is_item_active():
            if end:
                self._bench.attempt(join, start, end)
        elif end != start:
            words, box = joining(start, end) if end else "", boxes[start]
            middle = (box.left + box.right) / 2, box.middle
            imgui.get_foreground_draw_list().add_line(middle, (x, y), ink(ACCENT if words else FAINT), 2)
            if end and words:
                imgui.set_tooltip(printable(f"{start[1]} {words} {'.'.join(map(str, end[1:]))}"))


def running_in(explanation: Explanation | None) -> set[Keys]:
    if explanation is None:
        return set()
    row = row_named(explanation.state)
    return {("activities", explanation.activity), row[:2], row}


def _draw_box(species: Species, keys: Keys, box: Box, is_running: bool, is_chosen: bool) -> None:
    pen, low, high = imgui.get_window_draw_list(), (box.left, box.top), (box.right, box.bottom)
    thing, name = value_at(species, keys), printable(keys[1]).replace("_", " ")
    pen.add_rect_filled(
        low, high, ink(LIT_BOX if is_running else BOX, 0.45 if keys[0::2] == ("states",) else 1), 4
    )
    if is_running or is_chosen:
        pen.add_rect(low, high, ink(ACCENT if is_chosen else GOOD), 4, thickness=1.6)
    if keys[0] == "activities":
        pen.add_rect_filled(low, (box.left + 4, box.bottom), ink(activity_color(str(keys[1]))), 2)
        lines = name, f"{thing.goal}, priority {thing.priority:g}"
    elif len(keys) == 3:
        length = "for ever" if thing.ticks < 0 else f"{thing.ticks} ticks"
        lines = thing.pose, ", ".join(filter(None, [length, thing.action, "gone" * (thing.next == "gone")]))
    else:
        lines = name, "an entry" if keys[1] in ENTRIES else "a chain"
    clipped_text((round(box.left + 8), round(box.top)), lines[0], box.right - 2, ink(TEXT))
    imgui.push_font(None, SMALL_FONT)
    clipped_text((round(box.left + 8), round(box.top + 14)), printable(lines[1]), box.right - 2, ink(FAINT))
    imgui.pop_font()


def _draw_link(link: Link, start: Box, end: Box, color: int, width: float) -> None:
    if link.kind == "may follow":  # leaving above the middle and arriving below it, so that a pair parts
        bulge = min(16 + abs(end.top - start.top) / 4, GUTTER * 1.25)
        first, last = (start.left, start.middle - 5), (end.left, end.middle + 5)
        leaves, arrives = (-bulge, 0), (-bulge, 0)
    elif link.kind != "jumps":
        pull = (end.left - start.right) / 2
        first, last = (start.right, start.middle), (end.left, end.middle)
        leaves, arrives = (pull, 0), (-pull, 0)
    elif start.top == end.top:  # under its own line
        first, last = (start.right - 10, start.bottom), (end.left + 10, end.bottom)
        leaves, arrives = (0, 9), (0, 9)
    else:
        edge, side = (end.top, -1) if end.top > start.top else (end.bottom, 1)
        first, last = (start.right, start.middle), (end.left + 30, edge)
        leaves, arrives = (40, 0), (0, 30 * side)
    pen, back = imgui.get_window_draw_list(), np.sign(arrives) * ARROW
    pen.add_bezier_cubic(
        first, np.add(first, leaves).tolist(), np.add(last, arrives).tolist(), last, color, width
    )
    wings = (last + back + back[::-1] * 0.7).tolist(), (last + back - back[::-1] * 0.7).tolist()
    pen.add_triangle_filled(last, *wings, color)
