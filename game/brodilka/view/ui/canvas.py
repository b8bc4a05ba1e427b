"""What the HUD and the menus are drawn with: a canvas that scales with the window, text and cards.

Lengths are in points, from the centre of the window with Y up. One point is a pixel at 1280×720.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import Generic, Literal, TypeVar

from panda3d.core import DynamicTextFont, Filename, NodePath, SamplerState, TextNode, TransparencyAttrib
from ursina import application, camera

from brodilka.view.display import chosen_scale
from brodilka.view.shaders import load_shader
from brodilka.view.ui.shapes import Color, bands, disc, fill, rounded_box

INK: Color = (0.17, 0.14, 0.24, 1)
NIGHT: Color = (0.15, 0.13, 0.23, 0.8)
CREAM: Color = (1, 0.96, 0.86, 1)
FAINT: Color = (1, 0.96, 0.86, 0.25)
MUTED: Color = (0.86, 0.82, 0.8, 1)
AMBER: Color = (1, 0.74, 0.27, 1)
CORAL: Color = (1, 0.45, 0.4, 1)
MINT: Color = (0.56, 0.89, 0.6, 1)

LEAST_WIDTH, LEAST_HEIGHT = 1100, 720  # points that always fit in the window
FADE_SECONDS = 0.25
OVER_PANELS = 1001  # panda3d-imgui draws at 1000

T = TypeVar("T")
Weight = Literal["plain", "bold", "title"]
Align = Literal["left", "center", "right"]
# Pixels that a letter is drawn at, and the width of the outline that thickens it.
WEIGHTS: dict[Weight, tuple[int, float]] = {"plain": (48, 0.08), "bold": (56, 0.3), "title": (144, 0.44)}
SOFT_EDGE = 0.2  # of that outline
OUTLINE = 0.04  # of the text's size
MIDDLE_OF_CAPITALS = 0.36  # of the text's size, above its baseline


class Canvas:
    """A layer of Ursina's UI. Things on it are drawn in the order in which they were added."""

    def __init__(self, *, in_front: bool = False) -> None:
        self.root = camera.ui.attach_new_node("canvas", sort=OVER_PANELS * in_front)
        self.root.set_shader(load_shader("ui", "solid"))
        self.root.set_transparency(TransparencyAttrib.M_alpha)
        self.root.set_bin("unsorted", 0)
        self.root.set_two_sided(True)
        self.root.set_depth_test(False)
        self.root.set_depth_write(False)
        self.fit()

    def fit(self) -> None:
        """Follow the window's size, up to a chosen interface scale. Call it each frame."""
        pixels_wide, pixels_high = (max(side, 1) for side in application.base.win.size)
        self.pixels_per_point = min(
            pixels_wide / LEAST_WIDTH, pixels_high / LEAST_HEIGHT, chosen_scale() or math.inf
        )
        self.right = pixels_wide / self.pixels_per_point / 2
        self.top = pixels_high / self.pixels_per_point / 2
        self.root.set_scale(0.5 / self.top)

    def point_at(self, pixel: tuple[float, float]) -> tuple[float, float]:
        return pixel[0] / self.pixels_per_point - self.right, self.top - pixel[1] / self.pixels_per_point

    def destroy(self) -> None:
        self.root.remove_node()


class Slot(Generic[T]):
    """A piece of the display that is drawn again only when what it shows has changed."""

    def __init__(self, parent: NodePath, draw: Callable[..., T]) -> None:
        self.node = parent.attach_new_node("slot")
        self.drawn: T | None = None  # what `draw` last returned
        self._draw = draw
        self._shown: tuple[object, ...] | None = None
        self._opacity = 0.0

    def show(self, *what: object) -> None:
        if what != self._shown:
            self._shown = what
            self.node.node().remove_all_children()
            self.drawn = self._draw(self.node, *what)

    def place(self, x: float, y: float) -> None:
        self.node.set_pos(x, y, 0)

    def fade(self, visible: bool, dt: float) -> None:
        self._opacity = min(max(self._opacity + (dt if visible else -dt) / FADE_SECONDS, 0), 1)
        set_opacity(self.node, self._opacity)


def set_opacity(node: NodePath, opacity: float) -> None:
    node.set_alpha_scale(opacity)
    if opacity > 0:
        node.show()
    else:
        node.hide()


@cache
def _font(weight: Weight) -> DynamicTextFont:
    pixels, outline = WEIGHTS[weight]
    file = application.package_folder / "fonts" / "OpenSans-Regular.ttf"  # it has Cyrillic and Greek
    font = DynamicTextFont(Filename.from_os_specific(str(file)))
    font.pixels_per_unit = pixels
    font.set_page_size(512, 512)
    font.texture_margin = 4
    font.minfilter = SamplerState.FT_linear_mipmap_nearest
    font.set_outline((1, 1, 1, 1), outline, SOFT_EDGE)
    font.line_height = 1.35
    return font


def text(
    parent: NodePath,
    words: str,
    x: float,
    y: float,
    size: float,
    color: Color = CREAM,
    *,
    weight: Weight = "plain",
    align: Align = "left",
    wrap: float | None = None,
    limit: float | None = None,
    outlined: bool = False,
) -> tuple[float, float]:
    """Write with the first line centred on `y`; return the width and height. Nothing in `words` is markup.

    Lines break at a width of `wrap`; a single line is cut short at a width of `limit`.
    """
    if not words:  # Panda3D leaves the size of an empty text unset, so it may be anything
        return 0, 0
    node = TextNode("text")  # Ursina's own Text would read <tags>
    node.font, node.align = _font(weight), getattr(TextNode, f"A_{align}")
    node.set_text_color(color)
    # Panda3D reads some control characters as changes of style.
    kept = "\N{NO-BREAK SPACE}\n" if wrap else ""
    words = "".join(sign if sign.isprintable() or sign in kept else " " for sign in words)
    node.set_wtext(words)
    while limit and node.get_width() * size > limit and words:
        words = words[: min(len(words) - 1, int(len(words) * limit / (node.get_width() * size)))]
        node.set_wtext(words + "…")
    if wrap:
        node.set_wordwrap(wrap / size)
    path, letters = parent.attach_new_node("text"), NodePath(node.generate())
    for page in _font(weight).pages:  # in a core profile their border is opaque, and would show as hairlines
        page.wrap_u = page.wrap_v = SamplerState.WM_clamp
    for right, up in OUTLINE * (disc(10) / 10 - (0, 0.5)) if outlined else ():
        edge = letters.copy_to(path)
        edge.set_pos(right, up, 0)
        edge.set_color(INK, 1)
    letters.reparent_to(path)
    path.set_shader(load_shader("ui", "ui_text"))
    path.set_pos(x, y - size * MIDDLE_OF_CAPITALS, 0)
    path.set_scale(size)
    return node.get_width() * size, node.get_height() * size


def card(
    parent: NodePath, left: float, top: float, width: float, height: float, color: Color = NIGHT
) -> None:
    """A rounded panel behind all else in `parent`, so that it can be sized after its contents."""
    fill(parent, rounded_box(left, top, width, height, min(height / 2, 20)), color).reparent_to(parent, -1)


def keycap(parent: NodePath, name: str, left: float, y: float) -> float:
    """A key's name on a little key; returns its width."""
    cap = parent.attach_new_node("key")
    width = max(text(cap, name, left + 8, y, 14, INK, weight="bold")[0] + 16, 24)
    fill(cap, rounded_box(left, y + 12, width, 24, 7), CREAM).reparent_to(cap, -1)
    return width


def veil(parent: NodePath, right: float, top: float, color: Color) -> None:
    """Tint the whole window."""
    bands(parent, [[(x, top), (x, -top)] for x in (-right, right)], color, (1, 1))
