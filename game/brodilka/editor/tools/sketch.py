"""Draws lines, fills and labels at places in the world, over the 3D view and under the panels."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

import numpy as np
from imgui_bundle import imgui
from numpy.typing import ArrayLike

from brodilka.core.arrays import Floats
from brodilka.editor.viewpoint import Viewpoint
from brodilka.view.panels.host import printable
from brodilka.view.panels.theme import TEXT, ink

SHADOW = "#14181b"
# Walks all twelve edges of a box whose corners are in the order of picking.CORNERS.
BOX_STROKES = ((0, 1, 3, 2, 0, 4, 5, 7, 6, 4), (1, 5), (3, 7), (2, 6))


class Sketch:
    def __init__(self, view: Viewpoint) -> None:
        self.view = view

    @property
    def pen(self) -> imgui.ImDrawList:
        return imgui.get_background_draw_list()

    @contextmanager
    def within_view(self) -> Iterator[None]:
        x, y, width, height = self.view.area
        self.pen.push_clip_rect((x, y), (x + width, y + height))
        yield
        self.pen.pop_clip_rect()

    def line(self, points: ArrayLike, color: str, width: float = 2, alpha: float = 1) -> None:
        for run in self._runs_ahead(np.asarray(points, float)):
            self.pen.add_polyline(self.view.project(run).tolist(), ink(color, alpha), 0, width)

    def fill(self, outline: Floats, color: str, alpha: float) -> None:
        """The outline is convex, and ends where it began."""
        if runs := self._runs_ahead(outline):
            self.pen.add_convex_poly_filled(
                self.view.project(np.concatenate(runs)).tolist(), ink(color, alpha)
            )

    def box(self, corners: Floats, color: str, width: float) -> None:
        if (self.view.depth(corners) > self.view.near).all():  # the usual case, projected once
            pixels, pen, tone = self.view.project(corners).tolist(), self.pen, ink(color)
            for stroke in BOX_STROKES:
                for start, end in pairwise(stroke):
                    pen.add_line(pixels[start], pixels[end], tone, width)
        else:
            for stroke in BOX_STROKES:
                self.line(corners[list(stroke)], color, width)

    def label(self, pixel: Floats, text: str) -> None:
        x, y = np.round(pixel).tolist()
        width, height = imgui.calc_text_size(text := printable(text))
        self.pen.add_rect_filled((x - 5, y - 2), (x + width + 5, y + height + 2), ink(SHADOW, 0.8), 4)
        self.pen.add_text((x, y), ink(TEXT), text)

    def _runs_ahead(self, points: Floats) -> list[Floats]:
        """The stretches of a line that lie ahead of the eye."""
        beyond = self.view.depth(points) - self.view.near
        if (beyond > 0).all():
            return [points]
        cuts = np.flatnonzero((beyond[:-1] > 0) != (beyond[1:] > 0))
        shares = beyond[cuts] / (beyond[cuts] - beyond[cuts + 1])
        crossings = points[cuts] + (points[cuts + 1] - points[cuts]) * shares[:, None]
        runs = [
            np.concatenate([crossings[max(at - 1, 0) : at], run, crossings[at : at + 1]])
            for at, run in enumerate(np.split(points, cuts + 1))
        ]
        return runs[0 if beyond[0] > 0 else 1 :: 2]
