"""A curve as a graph whose ends and slope can be dragged, with a creature's present value riding on it."""

from collections.abc import Mapping
from math import isfinite
from typing import NamedTuple

import numpy as np
from imgui_bundle import imgui

from brodilka.content.species.format import Curve
from brodilka.editor.workshop.curves import height_of, reach_of, rounded_for, span_of
from brodilka.editor.workshop.mind_edits import Fact
from brodilka.view.panels.charts import polyline
from brodilka.view.panels.theme import FAINT, GOOD, SHADE, TEXT, ink

HEIGHT, INSET, FOOT, GRIP = 84, 10, 15, 9  # pixels
SMALL_FONT = 12
SLOPE_POINTS = 17
FLOOR_STEP = 0.05
HELP = "Drag either end, or the slope between them. The lower end also lifts the floor."


class Hold(NamedTuple):
    """A drag is worked out from the press, on the scale that the graph then had."""

    key: str
    curve: Curve
    span: tuple[float, float]


class CurveGraphs:
    def __init__(self) -> None:
        self._hold: Hold | None = None

    def draw(
        self, key: str, curve: Curve, facts: Mapping[str, Fact], now: float | None, color: str, width: float
    ) -> dict[str, float]:
        """Returns the fields that a drag has changed, by their names in a file."""
        if not imgui.is_mouse_down(0) and not imgui.is_mouse_released(0):
            self._hold = None
        left, top = imgui.get_cursor_screen_pos()
        span = self._hold.span if self._hold and self._hold.key == key else span_of(curve, facts)
        frame = Frame(left, top, width, span)
        imgui.set_next_item_allow_overlap()
        imgui.invisible_button(f"{key} slope", (width, HEIGHT))
        imgui.set_item_tooltip(HELP)
        if not imgui.is_item_visible() and not imgui.is_item_active():
            return {}
        after, held, lit = imgui.get_cursor_screen_pos(), "slope" * imgui.is_item_active(), ""
        ends = {"from": frame.at(curve.start, curve.floor), "to": frame.at(curve.to, 1)}
        for end, (x, y) in ends.items():
            imgui.set_cursor_screen_pos((x - GRIP, y - GRIP))
            imgui.invisible_button(f"{key} {end}", (2 * GRIP, 2 * GRIP))
            held = end if imgui.is_item_active() else held
            lit = end if imgui.is_item_active() or imgui.is_item_hovered() else lit
        imgui.set_cursor_screen_pos((after.x, after.y - imgui.get_style().item_spacing.y))
        imgui.dummy((width, 0))
        frame.paint(curve, color)
        for end, pixel in ends.items():
            frame.pen.add_circle_filled(pixel, 6 if end == lit else 4.5, ink(TEXT if end == lit else color))
        if now is not None:
            frame.paint_rider(now, float(height_of(curve, now)))
        if held and not self._hold:
            self._hold = Hold(key, curve, span)
        if not (held and self._hold and imgui.is_mouse_dragging(0, 2)):
            return {}
        wanted = _dragged(self._hold, held, frame, reach_of(curve, facts))
        shown = {"from": curve.start, "to": curve.to, "floor": curve.floor}
        return {name: value for name, value in wanted.items() if value != shown[name]}


class Frame:
    def __init__(self, left: float, top: float, width: float, span: tuple[float, float]) -> None:
        self.left, self.top, self.width, self.span = left, top, width, span
        self.per_pixel = (span[1] - span[0]) / (width - 2 * INSET), 1 / (HEIGHT - 2 * INSET - FOOT / 2)
        self.pen = imgui.get_window_draw_list()

    def at(self, value: float, height: float) -> tuple[float, float]:
        along = min(max(value, self.span[0]), self.span[1]) - self.span[0]
        right, down = along / self.per_pixel[0], (1 - height) / self.per_pixel[1]
        return self.left + INSET + right, self.top + INSET + down

    def paint(self, curve: Curve, color: str) -> None:
        (low, high), right = self.span, self.left + self.width
        self.pen.add_rect_filled((self.left, self.top), (right, self.top + HEIGHT), ink(SHADE, 0.85), 3)
        for height in (0, 1):
            self.pen.add_line(self.at(low, height), self.at(high, height), ink(TEXT, 0.12))
        first, last = sorted((curve.start, curve.to))
        values = np.linspace(first, last, SLOPE_POINTS)
        heights = height_of(curve, values) if first < last else np.linspace(curve.floor, 1, SLOPE_POINTS)
        points = [(low, heights[0]), *zip(values, heights, strict=True), (high, heights[-1])]
        polyline(np.array([self.at(*point) for point in points]), color, 2.2)
        self._write(self.left + 5, f"{low:.4g}", FAINT, 0)
        self._write(right - 5, f"{high:.4g}", FAINT, 1)

    def paint_rider(self, value: float, height: float) -> None:
        pixel = self.at(value, height)
        self.pen.add_line(self.at(value, 0), self.at(value, 1), ink(GOOD, 0.45))
        self.pen.add_circle_filled(pixel, 5, ink(SHADE))
        self.pen.add_circle_filled(pixel, 3.6, ink(GOOD))
        self._write(self.left + self.width / 2, f"now {round(value, 2) + 0:g} gives {height:.2f}", GOOD, 0.5)

    def _write(self, x: float, words: str, color: str, pivot: float) -> None:
        imgui.push_font(None, SMALL_FONT)
        corner = round(x - pivot * imgui.calc_text_size(words).x), round(self.top + HEIGHT - FOOT + 1)
        self.pen.add_text(corner, ink(color), words)
        imgui.pop_font()


def _dragged(hold: Hold, held: str, frame: Frame, reach: tuple[float, float]) -> dict[str, float]:
    """It may leave the graph on a side where the input has no end."""
    (right, down), curve = imgui.get_mouse_drag_delta(0, 0), hold.curve
    ends = {name: at for name, at in (("from", curve.start), ("to", curve.to)) if held in (name, "slope")}
    low, high = (edge if isfinite(limit) else limit for edge, limit in zip(hold.span, reach, strict=True))
    shift = min(max(right * frame.per_pixel[0], low - min(ends.values())), high - max(ends.values()))
    wanted = {name: rounded_for(at + shift, hold.span) if right else at for name, at in ends.items()}
    if held == "from":
        lift = round(-down * frame.per_pixel[1] / FLOOR_STEP) * FLOOR_STEP * (abs(down) > GRIP)
        wanted["floor"] = round(min(max(curve.floor + lift, 0), 1), 6)
    return wanted
