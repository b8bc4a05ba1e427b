"""Little pictures, each about 26 points across. States differ in shape as well as in colour."""

import numpy as np
from panda3d.core import NodePath

from brodilka.view.ui.canvas import AMBER, CORAL, CREAM, FAINT, INK
from brodilka.view.ui.shapes import Color, arc, disc, fill, rounded_box, stroke

FLAME = np.array(
    [(1, 14), (4, 8), (8, 3), (10, -3), (8.5, -8), (5, -11.5), (0, -13), (-5, -11.5), (-8.5, -8), (-10, -3),
     (-8, 3), (-6, 6), (-3.5, 4), (-2.5, 9)]
)  # fmt: skip


def at(parent: NodePath, x: float, y: float, scale: float = 1) -> NodePath:
    node = parent.attach_new_node("icon")
    node.set_pos(x, y, 0)
    node.set_scale(scale)
    return node


def heart(node: NodePath, fullness: float) -> None:
    """It shrinks inside its own outline as it empties."""
    turn = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    height = 13 * np.cos(turn) - 5 * np.cos(2 * turn) - 2 * np.cos(3 * turn) - np.cos(4 * turn)
    outline = np.column_stack([16 * np.sin(turn) ** 3, height + 2]) * 0.78
    if fullness < 1:
        fill(node, outline, FAINT)
    if fullness > 0:
        fill(node, outline * (0.3 + 0.7 * fullness), CORAL)


def flame(node: NodePath) -> None:
    fill(node, FLAME, AMBER)
    fill(node, FLAME * 0.45 - (0, 5), CREAM)


def beacon(node: NodePath, lit: bool) -> None:
    if lit:
        flame(node)
    else:
        stroke(node, arc(7, y=-2), 2.2, (*CREAM[:3], 0.6))


def weapon(node: NodePath, name: str) -> None:
    if name == "flamethrower":
        flame(node)
    elif name == "sword":
        node.set_r(40)
        fill(node, [(0, 16), (3.2, 11), (3.2, -5), (-3.2, -5), (-3.2, 11)], CREAM)
        fill(node, rounded_box(-1.8, -6, 3.6, 9, 1.5), AMBER)
        fill(node, rounded_box(-7.5, -4, 15, 3.6, 1.5), AMBER)
    else:  # an open hand
        fill(node, rounded_box(-7, 2, 16, 14, 6), CREAM)
        for left, top in ((-7, 9), (-2.8, 12), (1.4, 11), (5.6, 8)):
            fill(node, rounded_box(left, top, 3.4, 14, 2), CREAM)
        stroke(node, [(-11.5, 0), (-5, -8)], 3.6, CREAM)


def arrow(node: NodePath, color: Color) -> None:
    fill(node, [(0, 11), (8, -9), (0, -4), (-8, -9)], color)


def chevron(node: NodePath, heading: float, color: Color) -> None:
    node.set_r(heading)
    stroke(node, [(-6, -3), (0, 3), (6, -3)], 2.6, color)


def face(node: NodePath, color: Color, smile: float, brows: float) -> None:
    """`smile` runs from -1 to 1, and `brows` from -1 (angry) to 1 (worried)."""
    fill(node, disc(14), color)
    for side in (-1, 1):
        fill(node, disc(1.9, 5 * side, 2), INK)
        if brows:
            stroke(node, [(2.2 * side, 6.5 + 1.6 * brows), (8.5 * side, 6.5 - 1.6 * brows)], 1.7, INK)
    across = np.linspace(-1, 1, 7)
    stroke(node, np.column_stack([5.5 * across, -5.5 + 3.6 * smile * (across**2 - 0.55)]), 2, INK)
