"""A stack of menu pages, worked by keyboard, mouse or gamepad."""

from collections.abc import Callable
from dataclasses import dataclass, field

from brodilka.play.input.devices import Inputs
from brodilka.play.menus.drawing import MOST_ROWS, Legend, Row, RowBox, Sheet, draw_sheet
from brodilka.view.ui.canvas import Canvas, Slot

STEPS = {
    key: step
    for name, step in {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}.items()
    for key in (f"arrow_{name}", f"pad_dpad_{name}", f"pad_stick_{name}")
} | {"w": (0, -1), "s": (0, 1), "a": (-1, 0), "d": (1, 0), "wheel_up": (0, -1), "wheel_down": (0, 1)}
CHOOSE = ("enter", "space", "pad_face_a")
DEAF_SECONDS, SETTLE_SECONDS = 0.8, 0.5
BACK = ("escape", "pad_face_b", "pad_start")


@dataclass(frozen=True)
class Item:
    label: str
    choose: Callable[[], object] | None = None
    value: str = ""
    help: str = ""
    adjust: Callable[[int], object] | None = None  # by one step, left or right
    fraction: float | None = None  # it is a slider, this far along
    slide: Callable[[float], object] | None = None


@dataclass(frozen=True)
class Page:
    title: str
    items: list[Item]
    paragraphs: tuple[str, ...] = ()
    ribbon: str = ""  # with one, the title stands large over the view rather than on a card in the middle
    stays: bool = False  # Escape does not close it
    legend: tuple[Legend, ...] = ()


@dataclass
class OpenPage:
    """A page is made anew whenever something was done on it, so it always shows what is true."""

    make: Callable[[], Page]
    selected: int = 0
    first_shown: int = 0
    leaf: int = 0  # of a long story
    page: Page = field(init=False)

    def __post_init__(self) -> None:
        self.page = self.make()

    def select(self, index: int) -> None:
        self.selected = index % len(self.page.items)
        self.first_shown = min(max(self.first_shown, self.selected - MOST_ROWS + 1), self.selected)


class Menu:
    def __init__(self, inputs: Inputs) -> None:
        self._inputs = inputs
        self.canvas = Canvas()
        self._slot = Slot(self.canvas.root, draw_sheet)
        self._stack: list[OpenPage] = []
        self._pointer_at = inputs.pointer_at
        self._sliding, self._deaf_for, self._settling_for = False, 0.0, 0.0
        self._on_key: Callable[[str], object] | None = None

    @property
    def top(self) -> OpenPage | None:
        return self._stack[-1] if self._stack else None

    @property
    def layout(self) -> RowBox:
        return self._slot.drawn or RowBox(0, 0, 0)

    @property
    def is_on_gamepad(self) -> bool:
        return self._inputs.on_gamepad

    def open(self, make: Callable[[], Page], *, unasked: bool = False) -> None:
        """A page that comes `unasked` is deaf at first, or a jump or a swing would choose something."""
        self._deaf_for = DEAF_SECONDS * unasked
        self._stack.append(OpenPage(make))

    def back(self) -> None:
        self._stack.pop()

    def close(self) -> None:
        self._stack.clear()

    def ask_for_key(self, on_key: Callable[[str], object]) -> None:
        self._on_key = on_key

    def read_inputs(self, dt: float) -> None:
        inputs = self._inputs
        self._deaf_for -= dt
        self._settling_for -= dt
        for key, _, repeat in inputs.presses if self._deaf_for <= 0 else ():
            if self.top and not (repeat and (self._on_key or key not in STEPS)):
                self._settling_for = SETTLE_SECONDS * (key != "mouse1")
                self._press(self.top, key)
                self._refresh()
        self._sliding &= "mouse1" in inputs.held
        # A key may resize the window under a still pointer, which must not choose another row.
        has_moved = inputs.pointer_at != self._pointer_at and (self._sliding or self._settling_for <= 0)
        if self.top and not self._on_key and has_moved:
            self._point(self.top)
        self._pointer_at = inputs.pointer_at

    def draw(self, dt: float) -> None:
        self.canvas.fit()
        if top := self.top:
            page = top.page
            rows = [
                Row(item.label, item.value, item.fraction, item.adjust is not None) for item in page.items
            ]
            if self._on_key:
                rows[top.selected] = rows[top.selected]._replace(value="Press one…")
            about = page.items[top.selected].help if any(item.help for item in page.items) else None
            sheet = Sheet(
                page.title,
                page.ribbon,
                page.paragraphs,
                tuple(rows),
                top.selected,
                top.first_shown,
                about,
                page.legend,
                top.leaf,
            )
            self._slot.show(sheet, self.canvas.right, self.canvas.top)
        self._slot.fade(top is not None, 2 * dt)

    def _refresh(self) -> None:
        if top := self.top:
            top.page = top.make()
            top.select(min(top.selected, len(top.page.items) - 1))

    def _press(self, top: OpenPage, key: str) -> None:
        item = top.page.items[top.selected]
        if self._on_key:
            on_key, self._on_key = self._on_key, None
            if key not in ("escape", "pad_start"):
                on_key(key)
        elif key in STEPS:
            across, down = STEPS[key]
            if not key.startswith("wheel") or 0 <= top.selected + down < len(top.page.items):
                top.select(top.selected + down)
            if across and item.adjust:
                item.adjust(across)
            else:
                top.leaf += across
        elif key in CHOOSE:
            self._choose(item, 1)
        elif key in BACK and not top.page.stays:
            self.back()
        elif key == "mouse1" and (x := self._point(top)) is not None:
            item = top.page.items[top.selected]
            self._sliding = item.slide is not None and self.layout.is_on_slider(x)
            if self._sliding:
                self._point(top)
            else:
                self._choose(item, -1 if self.layout.is_on_left_arrow(x) else 1)
        elif key == "mouse1":
            top.leaf += 1

    def _choose(self, item: Item, step: int) -> None:
        if item.choose:
            item.choose()
        elif item.adjust and not item.slide:
            item.adjust(step)

    def _point(self, top: OpenPage) -> float | None:
        """Follow the pointer. If it is on a row, say where along it."""
        if self._inputs.pointer_at is None:
            return None
        x, y = self.canvas.point_at(self._inputs.pointer_at)
        if self._sliding and (slide := top.page.items[top.selected].slide):
            slide(self.layout.along_slider(x))
            self._refresh()
            return x
        row = self.layout.row_at(x, y)
        if row is None or row >= min(len(top.page.items) - top.first_shown, MOST_ROWS):
            return None
        top.select(top.first_shown + row)
        return x
