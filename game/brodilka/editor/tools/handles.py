"""Draws a gizmo's handles."""

import numpy as np

from brodilka.editor.gizmo import Handle
from brodilka.editor.viewpoint import Viewpoint
from brodilka.view.panels.pen import Pen
from brodilka.view.panels.theme import ACCENT, AXIS_COLORS, SHADE, ink

WHITE = "#ffffff"


def draw_handles(
    pen: Pen, view: Viewpoint, handles: list[Handle], hovered: Handle | None, held: Handle | None
) -> None:
    """While one is held, the others are left out."""
    lit = held or hovered
    for handle in handles:
        if (is_lit := lit is not None and _alike(handle, lit)) or not held:
            _draw(pen, view, handle, is_lit)


def _draw(pen: Pen, view: Viewpoint, handle: Handle, lit: bool) -> None:
    color = WHITE if lit else ACCENT if handle.kind == "whole" else AXIS_COLORS[handle.axis]
    pixels = view.project(handle.points)
    if handle.kind == "plane":
        pen.fill(handle.points, color, 0.5)
        pen.trail(handle.points, color, 1.5)
    elif handle.kind != "whole":
        pen.trail(handle.points, SHADE, 5, 0.45)
        pen.trail(handle.points, color, 3)
    if handle.kind == "arrow":
        along = (pixels[1] - pixels[0]) / np.linalg.norm(pixels[1] - pixels[0])
        head = pixels[1] + np.array([[8, 0], [-8, 6.5], [-8, -6.5]]) @ [along, along[::-1] * (-1, 1)]
        pen.draw_list.add_convex_poly_filled(head.tolist(), ink(color))
    elif handle.kind in ("face", "whole"):
        for half, tone in ((7, ink(SHADE, 0.45)), (6, ink(color))):
            pen.draw_list.add_rect_filled((pixels[-1] - half).tolist(), (pixels[-1] + half).tolist(), tone, 2)


def _alike(handle: Handle, other: Handle) -> bool:
    return handle.kind == other.kind and float(handle.direction @ other.direction) > 0.99
