"""What solids can be made of: a pale pattern that repeats, and the colour that tints it by default."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from brodilka.content.level.objects import Material
from brodilka.content.meshes.mesh import Mesh, normals, painted
from brodilka.core.arrays import Floats

REPEAT = 2.4  # metres
PIXELS = 192  # along one repeat
PLANES = np.array([(2, 1), (0, 2), (0, 1)])  # the axes that a face spans, by the axis that it looks along


class Pattern(NamedTuple):
    color: str
    courses: int  # rows in one repeat
    pieces: int  # along each row
    joint: float  # the brightness between pieces
    variety: float  # of brightness, from piece to piece
    stagger: float  # by chance, as a share of a piece


PATTERNS: dict[Material, Pattern] = {
    "stone": Pattern("#cfc6b8", 6, 3, 0.62, 0.2, 0.35),
    "brick": Pattern("#cf7a5a", 16, 6, 0.7, 0.16, 0),
    "planks": Pattern("#c89b66", 8, 1, 0.58, 0.16, 1),
    "plaster": Pattern("#f7ecd6", 1, 1, 1, 0, 0),
    "tiles": Pattern("#c9644a", 6, 8, 0.68, 0.14, 0),
}


def made_of(triangles: Floats, material: Material, color: str | None) -> Mesh:
    """The triangles are in metres along the solid's own axes, so the pattern turns with it unstretched."""
    planes = PLANES[np.abs(normals(triangles)).argmax(axis=1)]
    uvs = np.take_along_axis(triangles, planes[:, None, :], axis=2) / REPEAT
    mesh = painted(triangles, color or PATTERNS[material].color, solid=True)
    return replace(mesh, uvs=uvs, texture=_pixels(material))


@cache
def _pixels(material: Material) -> NDArray[np.uint8]:
    pattern, dice = PATTERNS[material], np.random.default_rng(0)
    height, width = PIXELS // pattern.courses, PIXELS // pattern.pieces
    down, across = np.indices((PIXELS, PIXELS))
    shifts = np.arange(pattern.courses) / 2 + dice.random(pattern.courses) * pattern.stagger
    across = (across + (shifts * width).astype(int)[down // height]) % PIXELS
    pieces = 1 - dice.random((pattern.courses, pattern.pieces)) * pattern.variety
    shade = pieces[down // height, across // width]
    shade = np.where((down % height < 2) | (across % width < 2), pattern.joint, shade)
    shade -= np.kron(dice.random((PIXELS // 4, PIXELS // 4)), np.ones((4, 4))) * 0.035
    return (np.dstack([shade, shade, shade, np.ones_like(shade)]) * 255).astype(np.uint8)
