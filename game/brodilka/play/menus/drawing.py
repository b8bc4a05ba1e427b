"""How a menu page looks, and where its rows end up."""

from typing import NamedTuple

from panda3d.core import NodePath

from brodilka.view.ui import icons
from brodilka.view.ui.canvas import AMBER, CREAM, FAINT, INK, MUTED, card, text, veil
from brodilka.view.ui.shapes import Color, disc, fill, rounded_box, stroke

# Points.
ROW_HEIGHT, PADDING, INSET = 44, 18, 22
FRONT_WIDTH, STORY_WIDTH, NARROW_WIDTH, WIDE_WIDTH = 380, 560, 420, 640
FRONT_TITLE, STORY_TITLE, HEADING_HEIGHT = 124, 80, 84
SMALLEST_TITLE = 0.35  # of its usual size
SLIDER_LENGTH, VALUE_WIDTH, CHOICE_WIDTH = 170, 72, 230
MOST_ROWS = 11
CARD: Color = (*INK[:3], 0.9)


class Row(NamedTuple):
    label: str
    value: str
    fraction: float | None
    adjustable: bool


class Sheet(NamedTuple):
    title: str
    ribbon: str
    paragraphs: tuple[str, ...]
    rows: tuple[Row, ...]
    selected: int
    first_shown: int
    help: str | None


class RowBox(NamedTuple):
    """The box that the rows hang in, on the canvas."""

    left: float
    right: float
    top: float

    def row_at(self, x: float, y: float) -> int | None:
        return int((self.top - y) // ROW_HEIGHT) if self.left <= x <= self.right and y <= self.top else None

    def along_slider(self, x: float) -> float:
        return min(max((x - self.slider_left) / SLIDER_LENGTH, 0), 1)

    def is_on_slider(self, x: float) -> bool:
        return -INSET <= x - self.slider_left <= SLIDER_LENGTH + INSET

    def is_on_left_arrow(self, x: float) -> bool:
        return abs(x - (self.right - INSET - CHOICE_WIDTH)) <= 2 * INSET

    @property
    def slider_left(self) -> float:
        return self.right - INSET - VALUE_WIDTH - SLIDER_LENGTH


def draw_sheet(parent: NodePath, sheet: Sheet, right: float, top: float) -> RowBox:
    if is_front := bool(sheet.ribbon):
        left, width = 64 - right, STORY_WIDTH if sheet.paragraphs else FRONT_WIDTH
        size = STORY_TITLE if sheet.paragraphs else FRONT_TITLE
        _draw_name(parent, sheet, left, top, size, room=-2 * left - size)
    else:
        is_wide = sheet.paragraphs or any(row.value for row in sheet.rows)
        width = WIDE_WIDTH if is_wide else NARROW_WIDTH
        left = -width / 2
        veil(parent, right, top, (*INK[:3], 0.25))
    node = parent.attach_new_node("sheet")
    y = _draw_paragraphs(node, sheet, left + width / 2, -PADDING if is_front else -HEADING_HEIGHT, width)
    if not is_front:
        text(node, sheet.title, 0, -46, 34, AMBER, weight="title", align="center", limit=width - 2 * INSET)
    rows = RowBox(left + PADDING, left + width - PADDING, y)
    y = _draw_rows(node, sheet, rows)
    if sheet.help is not None:
        text(node, sheet.help, left + width / 2, y - 20, 15, MUTED, align="center", limit=width - 2 * PADDING)
        y -= 32
    height = PADDING - y
    card(node, left, 0, width, height, CARD)
    card_top = height + 44 - top if is_front else height / 2
    node.set_y(card_top)
    return rows._replace(top=rows.top + card_top)


def _draw_name(parent: NodePath, sheet: Sheet, left: float, top: float, size: float, room: float) -> None:
    """A long one is made smaller to fit."""
    y = top - size
    width, _ = text(NodePath("measured"), sheet.title, 0, 0, size, weight="title")
    size *= max(min(room / max(width, 1), 1), SMALLEST_TITLE)
    width, _ = text(parent, sheet.title, left, y, size, weight="title", limit=room + 1, outlined=True)
    flame = icons.at(parent, left + width + size / 3, y + size / 15)
    flame.set_scale(size / 52)
    fill(flame, icons.FLAME * 1.2 - (0, 0.8), INK)
    icons.flame(flame)
    ribbon, y = parent.attach_new_node("ribbon"), y - 0.62 * size
    width, _ = text(ribbon, sheet.ribbon, left + 26, y - 20, 20, INK, weight="bold")
    card(ribbon, left + 6, y, width + 40, 40, AMBER)


def _draw_paragraphs(node: NodePath, sheet: Sheet, middle: float, y: float, width: float) -> float:
    for paragraph in sheet.paragraphs:
        y -= text(node, paragraph, middle, y - 16, 18, align="center", wrap=width - 2 * INSET)[1] + 8
    if sheet.paragraphs:
        stroke(node, [(middle - 50, y - 10), (middle + 50, y - 10)], 2, FAINT)
        y -= 26
    return y


def _draw_rows(node: NodePath, sheet: Sheet, box: RowBox) -> float:
    shown = sheet.rows[sheet.first_shown :][:MOST_ROWS]
    for index, row in enumerate(shown):
        selected = sheet.first_shown + index == sheet.selected
        _draw_row(node, row, box, box.top - (index + 0.5) * ROW_HEIGHT, selected)
    height = len(shown) * ROW_HEIGHT
    if len(shown) < len(sheet.rows):
        step = height / len(sheet.rows)
        fill(
            node,
            rounded_box(box.right + 6, box.top - sheet.first_shown * step, 5, len(shown) * step, 3),
            MUTED,
        )
    return box.top - height


def _draw_row(node: NodePath, row: Row, box: RowBox, y: float, selected: bool) -> None:
    ink, quiet = (INK, INK) if selected else (CREAM, MUTED)
    left, right = box.left + INSET, box.right - INSET
    if selected:
        fill(node, rounded_box(box.left, y + 20, box.right - box.left, 40, 14), CREAM)
    room = right - left
    if row.fraction is not None:
        start = box.slider_left
        fill(node, rounded_box(start, y + 3, SLIDER_LENGTH, 6, 3), (*ink[:3], 0.25))
        fill(node, rounded_box(start, y + 3, max(SLIDER_LENGTH * row.fraction, 6), 6, 3), AMBER)
        fill(node, disc(8, start + SLIDER_LENGTH * row.fraction, y), ink)
        text(node, row.value, right, y, 17, quiet, align="right")
    elif row.adjustable:
        width = min(CHOICE_WIDTH, room * 0.55)
        icons.chevron(icons.at(node, right - width, y), -90, quiet)
        icons.chevron(icons.at(node, right - 4, y), 90, quiet)
        text(node, row.value, right - width / 2 - 2, y, 17, quiet, align="center")
    elif row.value:
        room -= text(node, row.value, right, y, 17, quiet, align="right", limit=room / 2)[0] + INSET
    text(node, row.label, left, y, 20, ink, weight="bold", limit=room)
