"""Bars, legends and strips to plot on."""

import numpy as np
from imgui_bundle import imgui
from numpy.typing import ArrayLike

from brodilka.view.panels.theme import SHADE, TEXT, ink
from brodilka.view.panels.widgets import clipped_text, printable, same_line_if_room

BAR_GAP = 5  # pixels between a bar's ends and its words


def bar(
    name: str, share: float, figure: str, color: str, *, width: float = 0, faint: bool = False, key: str = ""
) -> bool:
    """A named bar that is filled to `share`. Returns whether it was clicked."""
    x, y = imgui.get_cursor_screen_pos()
    width, height = max(width or imgui.get_content_region_avail().x, 1), imgui.get_text_line_height() + 3
    clicked = imgui.invisible_button(printable(key or name).replace("#", "_") + " bar", (width, height))
    pen, letters = imgui.get_window_draw_list(), ink(TEXT, 0.55 if faint else 1)
    pen.add_rect_filled((x, y), (x + width, y + height), ink(SHADE, 0.7), 3)
    if share > 0:
        pen.add_rect_filled(
            (x, y), (x + width * min(share, 1), y + height), ink(color, 0.2 if faint else 0.42), 3
        )
    figure_x = x + width - BAR_GAP - imgui.calc_text_size(figure).x
    pen.add_text((figure_x, y + 1), letters, figure)
    clipped_text((x + BAR_GAP, y + 1), printable(name), figure_x - BAR_GAP, letters)
    return clicked


def swatches(colors: dict[str, str]) -> None:
    """A legend, on as many lines as it needs."""
    for at, (name, color) in enumerate(colors.items()):
        if at:
            same_line_if_room(name, 16)
        x, y = imgui.get_cursor_screen_pos()
        centre, pen = (x + 5, y + imgui.get_text_line_height() / 2 + 1), imgui.get_window_draw_list()
        pen.add_circle_filled(centre, 5, ink(TEXT, 0.4))
        pen.add_circle_filled(centre, 4.5, ink(color))
        imgui.set_cursor_screen_pos((x + 13, y))
        imgui.text(printable(name))


class Strip:
    """A dark box that takes the width of the panel. Places in it run from 0 to 1, rightward and upward."""

    def __init__(self, key: str, height: float, width: float = 0) -> None:
        self.left, self.top = imgui.get_cursor_screen_pos()
        self.width, self.height = max(width or imgui.get_content_region_avail().x, 1), height
        imgui.invisible_button(key, (self.width, height))
        self.is_held, self.is_hovered = imgui.is_item_active(), imgui.is_item_hovered()
        self.pointer = min(max((imgui.get_mouse_pos().x - self.left) / self.width, 0), 1)
        self.pen = imgui.get_window_draw_list()
        self.fill(0, 1, SHADE, 0.8)

    def at(self, along: float, up: float) -> tuple[float, float]:
        return self.left + along * self.width, self.top + (1 - up) * self.height

    def fill(self, start: float, end: float, color: str, alpha: float = 1) -> None:
        self.pen.add_rect_filled(self.at(start, 1), self.at(end, 0), ink(color, alpha))

    def mark(self, along: float, color: str, width: float = 2, height: float = 1, alpha: float = 1) -> None:
        self.pen.add_line(self.at(along, 0), self.at(along, height), ink(color, alpha), width)

    def write(self, along: float, words: str, color: str) -> None:
        x = min(self.at(along, 1)[0] + 4, self.left + self.width - imgui.calc_text_size(words).x - 4)
        self.pen.add_text((round(x), self.top + 1), ink(color), printable(words))

    def plot(self, along: ArrayLike, up: ArrayLike, color: str) -> None:
        inset = 2 / self.height
        pixels = self.at(np.asarray(along), inset + np.asarray(up) * (1 - 2 * inset))  # type: ignore[arg-type]
        polyline(np.column_stack(pixels), color, 1.8)


def polyline(pixels: np.ndarray, color: str, width: float, alpha: float = 1) -> None:
    imgui.get_window_draw_list().add_polyline(pixels.tolist(), ink(color, alpha), flags=0, thickness=width)
