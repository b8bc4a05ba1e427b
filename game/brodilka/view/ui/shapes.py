"""Flat shapes with smooth edges, for the HUD and the menus."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from panda3d.core import NodePath

from brodilka.view.nodes import triangle_node

Color = tuple[float, float, float, float]
Outline = NDArray[np.float64]  # (n, 2)

FEATHER = 1.0  # points over which an edge fades, since the window may have no multisampling
ROUNDNESS = 0.2  # points by which a curve's straight pieces may stray from it


def arc(radius: float, start: float = 0, end: float = 360, x: float = 0, y: float = 0) -> Outline:
    """Clockwise, in degrees from straight up."""
    widest_step = np.degrees(np.sqrt(8 * ROUNDNESS / max(radius, 1)))
    angles = np.radians(np.linspace(start, end, 2 + int(abs(end - start) / widest_step)))
    return np.column_stack([x + radius * np.sin(angles), y + radius * np.cos(angles)])


def disc(radius: float, x: float = 0, y: float = 0) -> Outline:
    return arc(radius, x=x, y=y)[:-1]


def rounded_box(left: float, top: float, width: float, height: float, radius: float) -> Outline:
    radius = min(radius, width / 2 - 0.01, height / 2 - 0.01)
    xs, ys = (left + width - radius, left + radius), (top - radius, top - height + radius)
    corners = ((xs[0], ys[0]), (xs[0], ys[1]), (xs[1], ys[1]), (xs[1], ys[0]))
    return np.concatenate([arc(radius, 90 * at, 90 * at + 90, x, y) for at, (x, y) in enumerate(corners)])


def fill(parent: NodePath, outline: ArrayLike, color: Color) -> NodePath:
    """The inside of a clockwise outline, all of which can be seen from its middle."""
    points = np.asarray(outline, float)
    closed = np.vstack([points, points[:1]])
    outward = _left_of(np.vstack([points[-1:], closed, points[1:2]]))
    # Slivers from one middle point to the ends of a long card would be slow to draw in software.
    inset = np.ptp(points, axis=0).min() / 2
    spine = np.clip(closed, points.min(axis=0) + inset, points.max(axis=0) - inset)
    rings = [spine, closed - outward * FEATHER / 2, closed + outward * FEATHER / 2]
    return bands(parent, rings, color, (1, 1, 0))


def stroke(parent: NodePath, line: ArrayLike, width: float, color: Color) -> NodePath:
    points = np.asarray(line, float)
    side = _left_of(np.vstack([2 * points[0] - points[1], points, 2 * points[-1] - points[-2]]))
    inner, outer = (width - FEATHER) / 2, (width + FEATHER) / 2
    return bands(parent, [points + side * at for at in (-outer, -inner, inner, outer)], color, (0, 1, 1, 0))


def bands(parent: NodePath, lines: ArrayLike, color: Color, opacities: tuple[float, ...]) -> NodePath:
    """The surface between lines of equal length, with an opacity along each."""
    points = np.asarray(lines, float)
    count, length = points.shape[:2]
    colors = np.tile(np.array(color, float), (count, length, 1))
    colors[..., 3] *= np.array(opacities)[:, None]
    corners = np.arange(count * length).reshape(count, length)[:-1, :-1, None]
    indices = corners + np.array([0, 1, length, 1, length + 1, length])
    node = triangle_node({"vertex": np.dstack([points, np.zeros((count, length))]), "color": colors}, indices)
    node.reparent_to(parent)
    return node


def _left_of(points: Outline) -> Outline:
    """For each point but the two ends, the step that moves the line one point to its left."""
    steps = np.diff(points, axis=0)
    steps /= np.maximum(np.linalg.norm(steps, axis=1, keepdims=True), 1e-9)
    along = steps[:-1] + steps[1:]
    along *= 2 / np.maximum((along**2).sum(axis=1, keepdims=True), 1)  # a mitre, kept short at sharp corners
    return np.column_stack([-along[:, 1], along[:, 0]])
