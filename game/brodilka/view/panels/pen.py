"""Draws lines, dots and labels at points of the world, over the picture and under the panels."""

import math
from typing import NamedTuple

import numpy as np
from imgui_bundle import imgui
from numpy.typing import ArrayLike

from brodilka.core.arrays import Floats
from brodilka.view.panels.theme import SHADE, TEXT, ink
from brodilka.view.panels.widgets import printable

Area = tuple[float, float, float, float]  # left, top, width and height in pixels

PADDING = 3  # pixels round a label
CROSS = 5  # pixels from the middle of a cross to each side
# The twelve edges of a box whose corners count up in binary along its three axes.
BOX_EDGES = np.array([(at, at | axis) for at in range(8) for axis in (1, 2, 4) if not at & axis])
MOST_NUDGES = 8  # half lines by which a label moves down to clear others


class Label(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    words: str
    color: str

    def overlaps(self, other: "Label") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom


class Pen:
    """Good for one frame. Nothing hides what it draws, so that a ray can be followed behind a rock.

    `to_clip` is the camera's view and lens. `edged` lines stay legible on pale ground.
    """

    def __init__(self, area: Area, to_clip: Floats, *, edged: bool = False) -> None:
        self._matrix, self._edged = to_clip, edged
        self._corner, self._size = np.array(area[:2], float), np.array(area[2:], float)
        self.draw_list = imgui.get_background_draw_list()
        self._labels: list[Label] = []
        self._spared, self._spared_radius = np.zeros(2), 0.0  # pixels

    def __enter__(self) -> "Pen":
        low, high = self._corner.tolist(), (self._corner + self._size).tolist()
        self.draw_list.push_clip_rect(low, high, True)
        return self

    def __exit__(self, *_: object) -> None:
        for left, top, right, bottom, words, color in self._labels:  # last, so that no line crosses one
            self.draw_list.add_rect_filled((left, top), (right, bottom), ink(SHADE, 0.78), 3)
            self.draw_list.add_text((round(left + PADDING), round(top + PADDING / 2)), ink(color), words)
        self.draw_list.pop_clip_rect()

    def pixel(self, point: ArrayLike) -> tuple[float, float] | None:
        """None for a point that is out of view."""
        clip = self._clip(point)
        in_view = _ahead(clip)[0] > 0 and (np.abs(clip[0, :2]) <= clip[0, 3]).all()
        return tuple(self._pixels(clip)[0].tolist()) if in_view else None

    def spare(self, point: Floats, radius: float) -> None:
        """From now on, lines stop short of this ball, or all that meet in it would hide the creature."""
        if pixel := self.pixel(point):
            per_metre = np.linalg.norm(self._matrix[:3, 0]) * self._size[0] / 2 / self._clip(point)[0, 3]
            self._spared, self._spared_radius = np.array(pixel), radius * per_metre

    def lines(
        self, starts: ArrayLike, ends: ArrayLike, color: str, width: float = 2, alpha: float = 1
    ) -> None:
        one, other = _cut_at_lens(self._clip(starts), self._clip(ends))
        first, last = self._pixels(one), self._pixels(other)
        if self._spared_radius:
            emerges = np.linalg.norm([first, last] - self._spared, axis=2).max(axis=0) >= self._spared_radius
            first, last = self._outside(first, last)[emerges], self._outside(last, first)[emerges]
        for stroke, thickness in self._strokes(color, width, alpha):
            for start, end in zip(first.tolist(), last.tolist(), strict=True):
                self.draw_list.add_line(start, end, stroke, thickness)

    def trail(self, points: ArrayLike, color: str, width: float = 2, alpha: float = 1) -> None:
        along = np.reshape(points, (-1, 3))
        if self._spared_radius or not (_ahead(clip := self._clip(along)) > 0).all():
            self.lines(along[:-1], along[1:], color, width, alpha)
            return
        for stroke, thickness in self._strokes(color, width, alpha):
            self.draw_list.add_polyline(self._pixels(clip).tolist(), stroke, flags=0, thickness=thickness)

    def box(self, corners: Floats, color: str, width: float) -> None:
        self.lines(corners[BOX_EDGES[:, 0]], corners[BOX_EDGES[:, 1]], color, width)

    def fill(self, outline: Floats, color: str, alpha: float) -> None:
        """The outline is convex, and ends where it began."""
        clip = self._clip(outline)
        corners = self._pixels(np.stack(_cut_at_lens(clip[:-1], clip[1:]), axis=1).reshape(-1, 4))
        corners = corners[(corners != np.roll(corners, 1, axis=0)).any(axis=1)]
        self.draw_list.add_convex_poly_filled(corners.tolist(), ink(color, alpha))

    def arrow(self, start: ArrayLike, end: ArrayLike, color: str, width: float = 3) -> None:
        self.lines(start, end, color, width)
        tip, behind = self.pixel(end), self.pixel(np.add(end, np.subtract(start, end) * 0.05))
        if tip and behind and tip != behind:
            point = self._outside(np.array([tip]), np.array([behind]), math.inf)[0]
            back = np.subtract(behind, tip)
            back *= 4.5 * width / np.linalg.norm(back)
            side = back[::-1] * (0.5, -0.5)
            nose, left, right = (point + np.array([(0, 0), back + side, back - side])).tolist()
            self.draw_list.add_triangle_filled(nose, left, right, ink(color))

    def surface(self, grid: Floats, color: str, alpha: float) -> None:
        """Fill the cells of a (rows, columns, 3) grid."""
        corners = np.stack([grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]], axis=2)
        clip = self._clip(corners).reshape(-1, 4, 4)
        in_front = clip[(_ahead(clip) > 0).all(axis=1)]
        flags = self.draw_list.flags
        self.draw_list.flags = flags & ~imgui.ImDrawListFlags_.anti_aliased_fill.value  # or seams would show
        for a, b, c, d in self._pixels(in_front.reshape(-1, 4)).reshape(-1, 4, 2).tolist():
            self.draw_list.add_quad_filled(a, b, c, d, ink(color, alpha))
        self.draw_list.flags = flags

    def dots(self, points: ArrayLike, color: str, radius: float) -> None:
        clip = self._clip(points)
        for pixel in self._pixels(clip[_ahead(clip) > 0]).tolist():
            self.draw_list.add_circle_filled(pixel, radius + 1, ink(SHADE, 0.7))
            self.draw_list.add_circle_filled(pixel, radius, ink(color))

    def cross(self, point: ArrayLike, color: str) -> None:
        if pixel := self.pixel(point):
            x, y = pixel
            for stroke, width in ((ink(SHADE, 0.7), 5), (ink(color), 2.5)):
                for slant in (CROSS, -CROSS):
                    self.draw_list.add_line((x - CROSS, y - slant), (x + CROSS, y + slant), stroke, width)

    def label(self, point: ArrayLike, words: str, color: str, *, above: bool = False) -> None:
        if pixel := self.pixel(point):
            self.label_at(pixel, words, color, above=above)

    def label_at(
        self, pixel: Floats | tuple[float, float], words: str, color: str = TEXT, *, above: bool = False
    ) -> None:
        size = imgui.calc_text_size(words := printable(words))
        width, height = size.x + 2 * PADDING, size.y + PADDING
        x, y = (
            (pixel[0] - width / 2, pixel[1] - height - 6) if above else (pixel[0] + 9, pixel[1] - height / 2)
        )
        for nudge in range(MOST_NUDGES):
            label = Label(x, y + nudge * height / 2, x + width, y + (nudge / 2 + 1) * height, words, color)
            if not any(map(label.overlaps, self._labels)):
                break
        self._labels.append(label)

    def _strokes(self, color: str, width: float, alpha: float) -> list[tuple[int, float]]:
        return [(ink(SHADE, 0.55 * alpha), width + 2)] * self._edged + [(ink(color, alpha), width)]

    def _outside(self, ends: Floats, toward: Floats, most: float = 1) -> Floats:
        """Slide those that lie on the spared ball to its edge, by at most this share of the way."""
        offset, way = ends - self._spared, toward - ends
        squared, along = np.maximum((way**2).sum(axis=1), 1e-9), (offset * way).sum(axis=1)
        depth = self._spared_radius**2 - (offset**2).sum(axis=1)
        share = (np.sqrt(along**2 + squared * np.maximum(depth, 0)) - along) / squared
        return ends + way * np.where(depth > 0, np.minimum(share, most), 0)[:, None]

    def _clip(self, points: ArrayLike) -> Floats:
        return np.reshape(points, (-1, 3)) @ self._matrix[:3] + self._matrix[3]

    def _pixels(self, clip: Floats) -> Floats:
        return self._corner + (clip[:, :2] / clip[:, 3:] * (1, -1) + 1) / 2 * self._size


def _ahead(clip: Floats) -> Floats:
    """Positive beyond the near plane."""
    return clip[..., 2] + clip[..., 3]


def _cut_at_lens(one: Floats, other: Floats) -> tuple[Floats, Floats]:
    """The ends of those parts of the lines that lie beyond the near plane."""
    if one.shape != other.shape:
        one, other = np.broadcast_arrays(one, other)
    depth, other_depth = _ahead(one)[:, None], _ahead(other)[:, None]
    if (np.minimum(depth, other_depth) > 0).all():
        return one, other
    with np.errstate(all="ignore"):
        at_lens = one + (other - one) * depth / (depth - other_depth)
    shown = ((depth > 0) | (other_depth > 0))[:, 0]
    return np.where(depth > 0, one, at_lens)[shown], np.where(other_depth > 0, other, at_lens)[shown]
