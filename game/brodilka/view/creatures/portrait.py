"""Paints a figure at rest with NumPy alone, so that it needs neither a display nor a graphics driver."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from brodilka.content.meshes.mesh import normals, rotation_matrix
from brodilka.content.models.figure import ROLES, Figure
from brodilka.content.models.patterns import CREAM, pattern_strip
from brodilka.core.arrays import Floats, Ints

VIEW = rotation_matrix((-24, 0, 0)) @ rotation_matrix((0, 130, 0))
AT_REST = tuple(role for role in ROLES if role != "wing")  # wings are folded away
FILL = 0.92  # of a picture's width or height
SUPERSAMPLING = 2
FACES_AT_ONCE = 64  # bounds the memory that a model of many large shapes needs
TOWARD_LAMP = np.array([-0.45, 0.75, -0.48])  # as the viewer sees it
SHADOW = (52, 58, 48, 70)

# In place of the figure's own paint: from (n, 3) corners and their weights to colour, alpha and glow.
Coat = Callable[[Ints, Floats], Floats]


def fitting_scale(figure: Figure, size: tuple[int, int]) -> float:
    """The pixels a metre at which its portrait just fills a picture."""
    low, high = _bounds(figure)
    return float((FILL * np.array(size) / np.maximum(high - low, 1e-3)).min())


def paint_portrait(
    figure: Figure, size: tuple[int, int], scale: float, coat: Coat | None = None
) -> Image.Image:
    """A three-quarter view from above, at `scale` pixels a metre, with its shadow on a clear background."""
    width, height = size[0] * SUPERSAMPLING, size[1] * SUPERSAMPLING
    faces, middle = figure.having(*AT_REST), np.mean(_bounds(figure), axis=0)

    def on_paper(points: Floats) -> Floats:
        return (points[:, :2] - middle) * (scale * SUPERSAMPLING) * (1, -1) + (width / 2, height / 2)

    picture = _shadow(on_paper((figure.points * (1, 0, 1)) @ VIEW.T)[faces], (width, height))
    paper = paint_view(figure, VIEW, on_paper(figure.points @ VIEW.T), np.array(picture), coat)
    return Image.fromarray(paper).reduce(SUPERSAMPLING)


def paint_view(
    figure: Figure, view: Floats, corners: Floats, paper: NDArray[np.uint8], coat: Coat | None
) -> NDArray[np.uint8]:
    """Paints over `paper` the figure as the matrix turns it, with its points at these pixels."""
    faces, seen, (height, width, _) = figure.having(*AT_REST), figure.points @ view.T, paper.shape
    facing = normals(seen[faces])
    faces, facing = faces[facing[:, 2] < 0], facing[facing[:, 2] < 0]
    paper, nearest = paper.reshape(-1, 4), np.full(width * height, np.inf)
    for first in range(0, len(faces), FACES_AT_ONCE):
        some = faces[first : first + FACES_AT_ONCE]
        pixels, face, weights = _rasterise(corners[some], width, height)
        paint = coat(some[face], weights) if coat else _patterned(figure, some[face], weights)
        depth = np.where(paint[:, 3] > 0.5, (weights * seen[some[face], 2]).sum(axis=1), np.inf)
        np.minimum.at(nearest, pixels, depth)
        won = (depth == nearest[pixels]) & (depth < np.inf)
        pixels, face = pixels[won], face[won]
        paper[pixels, :3] = 255 * _shade(paint[won], figure.marks[some[face, 0], 3], facing[first + face])
        paper[pixels, 3] = 255
    return paper.reshape(height, width, 4)


def _bounds(figure: Figure) -> tuple[Floats, Floats]:
    seen = (figure.points[figure.having(*AT_REST).ravel()] @ VIEW.T)[:, :2]
    return (seen.min(axis=0), seen.max(axis=0)) if len(seen) else (np.zeros(2), np.ones(2))


def _shadow(triangles: Floats, size: tuple[int, int]) -> Image.Image:
    picture = Image.new("RGBA", size, (*SHADOW[:3], 0))
    cover = Image.new("L", size)
    pen = ImageDraw.Draw(cover)
    for corners in triangles.reshape(-1, 6).tolist():
        pen.polygon(corners, fill=SHADOW[3])
    picture.putalpha(cover.filter(ImageFilter.GaussianBlur(3 * SUPERSAMPLING)))
    return picture


def _rasterise(corners: Floats, width: int, height: int) -> tuple[Ints, Ints, Floats]:
    """Each pixel that a triangle covers, which triangle, and its corners' weights."""
    low = np.clip(corners.min(axis=1), 0, (width, height)).astype(int)
    span = np.clip(np.ceil(corners.max(axis=1)), 0, (width, height)).astype(int) - low
    area = span.prod(axis=1)
    face = np.repeat(np.arange(len(corners)), area)
    down, across = np.divmod(np.arange(len(face)) - (np.cumsum(area) - area)[face], span[face, 0])
    x, y = low[face, 0] + across, low[face, 1] + down
    # A corner's weight is the area between the pixel and the opposite edge.
    start, end = corners[:, [1, 2, 0]], corners[:, [2, 0, 1]]
    edge, moment = end - start, start[..., 0] * end[..., 1] - start[..., 1] * end[..., 0]
    weights = moment[face] + (y + 0.5)[:, None] * edge[face, :, 0] - (x + 0.5)[:, None] * edge[face, :, 1]
    weights /= moment.sum(axis=1)[face, None] + 1e-12
    inside = (weights >= 0).all(axis=1) & weights.any(axis=1)
    return (y * width + x)[inside], face[inside], weights[inside]


def _patterned(figure: Figure, corners: Ints, weights: Floats) -> Floats:
    strip = pattern_strip()
    u, v = np.einsum("pc,pcu->up", weights, figure.uvs[corners])
    cover = strip[(v * strip.shape[0]).astype(int), (u * strip.shape[1]).astype(int)]
    color, marks = figure.colors[corners[:, 0]], figure.marks[corners[:, 0]]
    paint = color[:, :3] + (marks[:, :3] - color[:, :3]) * cover[:, :1]
    paint += (CREAM - paint) * cover[:, 1:]
    return np.column_stack([paint, np.ones(len(paint)), color[:, 3]])


def _shade(paint: Floats, gloss: Floats, facing: Floats) -> Floats:
    light = (0.6, 0.6, 0.7) + np.clip(facing @ TOWARD_LAMP, 0, 1)[:, None] * (0.52, 0.48, 0.34)
    halfway = (TOWARD_LAMP - (0, 0, 1)) / np.linalg.norm(TOWARD_LAMP - (0, 0, 1))
    shine = gloss * np.clip(facing @ halfway, 0, 1) ** 24 * 0.45
    return np.clip(paint[:, :3] * (light + (1.1 - light) * paint[:, 4:]) + shine[:, None], 0, 1)
