"""How a menu page looks, and where its rows end up."""

from typing import NamedTuple

from panda3d.core import NodePath

from brodilka.play.menus.story import draw_story
from brodilka.view.moods.moods import Mood
from brodilka.view.moods.symbols import mood_symbol
from brodilka.view.ui import icons
from brodilka.view.ui.canvas import AMBER, CREAM, FAINT, INK, MUTED, card, keycap, text, veil
from brodilka.view.ui.shapes import Color, disc, fill, rounded_box, stroke

# Points.
ROW_HEIGHT, PADDING, INSET = 44, 18, 22
FRONT_WIDTH, STORY_WIDTH, NARROW_WIDTH, WIDE_WIDTH = 380, 760, 420, 640
FRONT_TITLE, STORY_TITLE, HEADING_HEIGHT = 124, 62, 84
SMALLEST_TITLE = 0.35  # of its usual size
SLIDER_LENGTH, VALUE_WIDTH, CHOICE_WIDTH = 170, 72, 230
LEGEND_WIDTH, LEGEND_ROW, KEY_ROOM = 840, 38, 104
MARGIN, FOOT = 64, 44  # round a page that stands over the view
MOST_ROWS = 12
CARD: Color = (*INK[:3], 0.9)


class Row(NamedTuple):
    label: str
    value: str
    fraction: float | None
    adjustable: bool


class Legend(NamedTuple):
    """What a key does, or what a symbol means."""

    words: str
    key: str = ""
    mood: Mood | None = None


class Sheet(NamedTuple):
    title: str
    ribbon: str
    paragraphs: tuple[str, ...]
    rows: tuple[Row, ...]
    selected: int
    first_shown: int
    help: str | None
    legend: tuple[Legend, ...] = ()
    leaf: int = 0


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
        left, width = MARGIN - right, FRONT_WIDTH
        size = STORY_TITLE if sheet.paragraphs else FRONT_TITLE
        below = _draw_name(parent, sheet, left, top, size, room=-2 * left - size)
        if sheet.paragraphs:
            story_width = min(STORY_WIDTH, -2 * left - width - PADDING)
            corner = icons.at(parent, left, FOOT - top)
            draw_story(corner, sheet.paragraphs, sheet.leaf, story_width, below - PADDING - FOOT + top)
            left += story_width + PADDING
    else:
        is_wide = sheet.paragraphs or any(row.value for row in sheet.rows)
        width = LEGEND_WIDTH if sheet.legend else WIDE_WIDTH if is_wide else NARROW_WIDTH
        left = -width / 2
        veil(parent, right, top, (*INK[:3], 0.25))
    node = parent.attach_new_node("sheet")
    y: float = -PADDING
    if not is_front:
        y = _draw_legend(node, sheet.legend, _draw_paragraphs(node, sheet, 0, -HEADING_HEIGHT, width))
        text(node, sheet.title, 0, -46, 34, AMBER, weight="title", align="center", limit=width - 2 * INSET)
    rows = RowBox(left + PADDING, left + width - PADDING, y)
    y = _draw_rows(node, sheet, rows)
    if sheet.help is not None:
        text(node, sheet.help, left + width / 2, y - 20, 15, MUTED, align="center", limit=width - 2 * PADDING)
        y -= 32
    height = PADDING - y
    card(node, left, 0, width, height, CARD)
    card_top = height + FOOT - top if is_front else height / 2
    node.set_y(card_top)
    return rows._replace(top=rows.top + card_top)


def _draw_name(parent: NodePath, sheet: Sheet, left: float, top: float, size: float, room: float) -> float:
    """A long one is made smaller to fit. Returns where the ribbon under it ends."""
    y = top - size
    width, _ = text(NodePath("measured"), sheet.title, 0, 0, size, weight="title")
    size *= max(min(room / max(width, 1), 1), SMALLEST_TITLE)
    width, _ = text(parent, sheet.title, left, y, size, weight="title", limit=room + 1, outlined=True)
    flame = icons.at(parent, left + width + size / 3, y + size / 15)
    flame.set_scale(size / 52)
    fill(flame, icons.FLAME * 1.2 - (0, 0.8), INK)
    icons.flame(flame)
    ribbon, y = parent.attach_new_node("ribbon"), y - 0.62 * size
    size = 20 if len(sheet.ribbon) < 160 else 17
    width, height = text(
        ribbon, sheet.ribbon, left + 26, y - 20, size, INK, weight="bold", wrap=-2 * left - 46
    )
    card(ribbon, left + 6, y, width + 40, height + 15, AMBER)
    return y - height - 15


def _draw_legend(node: NodePath, legend: tuple[Legend, ...], top: float) -> float:
    """In two columns."""
    rows, column = (len(legend) + 1) // 2, LEGEND_WIDTH / 2 - PADDING - INSET
    for index, entry in enumerate(legend):
        x, y = (index // rows - 1) * column + 14 * (index // rows), top - (index % rows + 0.5) * LEGEND_ROW
        if entry.mood:
            mood_symbol(icons.at(node, x + 14, y), entry.mood)
        taken = 42 if entry.mood else max(keycap(node, entry.key, x, y) + 8, KEY_ROOM)
        text(node, entry.words, x + taken, y, 16, limit=column - taken)
    return top - rows * LEGEND_ROW - PADDING * bool(legend)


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
        scroll_bar = rounded_box(box.right + 6, box.top - sheet.first_shown * step, 5, len(shown) * step, 3)
        fill(node, scroll_bar, MUTED)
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
