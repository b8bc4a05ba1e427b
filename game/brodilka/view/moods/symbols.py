"""The pictures of moods and talents, each about 24 points across. They differ in shape as well as colour."""

import numpy as np
from panda3d.core import NodePath

from brodilka.view.moods.moods import Mood
from brodilka.view.moods.talents import Talent
from brodilka.view.ui import icons
from brodilka.view.ui.canvas import AMBER, CORAL, CREAM, INK, MINT, MUTED
from brodilka.view.ui.shapes import Color, arc, disc, fill, rounded_box, stroke

RED: Color = (0.9, 0.16, 0.25, 1)
BLUE: Color = (0.2, 0.52, 0.92, 1)
GREEN: Color = (0.2, 0.58, 0.27, 1)
AQUA: Color = (0.42, 0.95, 1, 1)  # of companions; no ground is this colour
SLATE: Color = (0.42, 0.45, 0.6, 1)
BUBBLES: dict[Mood, Color] = {"alerted": RED, "suspicious": AMBER, "angry": RED}  # the others are cream
POINTER = np.array([(-8.5, 5), (8.5, 5), (0, -8)])


def mood_badge(node: NodePath, mood: Mood, is_companion: bool) -> None:
    """It points down at its origin. A companion's has a blue rim and pointer."""
    if mood in ("with_you", "sent"):
        mood_symbol(icons.at(node, 0, 10), mood)
        return
    if is_companion:
        mood_symbol(icons.at(node, 0, 9), "with_you")
    else:
        fill(node, [(-6, 8), (6, 8), (0, 0)], INK)
    middle = icons.at(node, 0, 25 if is_companion else 19)
    if is_companion:
        fill(middle, disc(17), INK)
    fill(middle, disc(15.5 if is_companion else 14.5), AQUA if is_companion else INK)
    mood_symbol(middle, mood)


def mood_symbol(node: NodePath, mood: Mood) -> None:
    if mood not in ("with_you", "sent", "calm"):
        fill(node, disc(12.8), BUBBLES.get(mood, CREAM))
    match mood:
        case "with_you":
            fill(node, POINTER * 1.38, INK)
            fill(node, POINTER, AQUA)
        case "sent":
            for color, rim in ((INK, 2), (AMBER, 0)):
                flag = [(-1 - rim, 12 + 1.5 * rim), (12 + 2 * rim, 6.5), (-1 - rim, 1 - 1.5 * rim)]
                stroke(node, [(0, -9 - rim / 2), (0, 11)], 2.4 + 1.5 * rim, color)
                fill(node, flag, color)
        case "refusing":
            for side in (-1, 1):
                stroke(node, [(-6.5 * side, -6.5), (6.5 * side, 6.5)], 3.8, RED)
        case "stuck":
            stroke(node, [(-9, 0), (-1, 0)], 3, INK)
            fill(node, [(-3, 5.5), (3.5, 0), (-3, -5.5)], INK)
            stroke(node, [(6, -7.5), (6, 7.5)], 3.4, RED)
        case "alerted":
            fill(node, [(-2.8, 9), (2.8, 9), (1.6, -2.5), (-1.6, -2.5)], CREAM)
            fill(node, disc(2.4, 0, -7), CREAM)
        case "suspicious":
            stroke(node, np.vstack([arc(4.3, -85, 140, 0, 4), [(0, -1.3), (0, -3.6)]]), 3, INK)
            fill(node, disc(2, 0, -7.4), INK)
        case "afraid":
            fill(node, np.vstack([[(0, 10)], arc(6, 60, 300, 0, -2.5)]), BLUE)
            fill(node, disc(1.5, -2.2, -3), CREAM)
        case "angry":
            icons.face(icons.at(node, 0, 0, 0.91), CORAL, -1, -1.2)
        case "eating":
            berries(icons.at(node, 0, 0, 0.8))
        case "hungry":
            for lean in (-7, 0, 7):
                fill(node, [(lean, 9 - abs(lean) / 2), (lean / 2.5 + 2.3, -7), (lean / 2.5 - 2.3, -7)], GREEN)
        case "grieving":
            for radius, x, y in ((4, -5, 2), (5.2, 0, 4), (4, 5, 2)):
                fill(node, disc(radius, x, y), SLATE)
            for x in (-4, 0, 5):
                stroke(node, [(x, -3.5), (x - 1.8, -8.5)], 1.8, BLUE)
        case "fond":
            icons.heart(icons.at(node, 0, 0, 0.72), 1)
        case "wary":
            fill(node, np.vstack([arc(11.5, -60, 60, 0, -5.75), arc(11.5, 120, 240, 0, 5.75)[1:-1]]), INK)
            fill(node, disc(4.2), AMBER)
            fill(node, disc(2), INK)
        case "calm":
            stroke(node, arc(5), 2, MUTED)


def talent_symbol(node: NodePath, talent: Talent) -> None:
    match talent:
        case "glow":
            fill(node, disc(5), AMBER)
            for way in _ways(8):
                stroke(node, [7.2 * way, 10.5 * way], 1.8, AMBER)
        case "hop":
            stroke(node, [(-11, -8), (1, -8), (1, 1), (11, 1)], 2.6, CREAM)
            stroke(node, [(-6, -4), (-6, 4)], 2.4, MINT)
            fill(node, [(-6, 11), (-1, 3.5), (-11, 3.5)], MINT)
        case "leap":
            stroke(node, arc(8, -90, 70, 0, -1), 2.4, MINT)
            fill(node, [(3.5, 1.5), (12, 3), (9, -4.5)], MINT)
            for x in (-12, 4):
                fill(node, rounded_box(x, -6, 8, 3.4, 1), CREAM)
        case "heavy":
            stroke(node, arc(3.2, y=6.5), 2, CREAM)
            fill(node, [(-6.5, 4), (6.5, 4), (10, -9), (-10, -9)], CREAM)
        case "tiny":
            fill(node, rounded_box(-10, 9, 20, 9.5, 1.5), SLATE)
            stroke(node, [(-10, -9), (10, -9)], 1.8, SLATE)
            fill(node, disc(3.2, 0, -4.4), CREAM)
        case "shield" | "armour":
            shield = np.array(
                [(0, 10), (8.5, 7), (8, -2), (4.5, -7.5), (0, -10.5), (-4.5, -7.5), (-8, -2), (-8.5, 7)]
            )
            fill(node, shield, (0.62, 0.8, 1, 1) if talent == "shield" else SLATE)
        case "bite":
            stroke(node, [(-10, 7), (10, 7)], 3.4, CORAL)
            for x in (-5, 5):
                fill(node, [(x - 4, 5.5), (x + 4, 5.5), (x * 0.8, -10)], CREAM)
        case "bold":
            icons.face(icons.at(node, 0, 0, 0.72), AMBER, 0.8, -1)
        case "timid":
            icons.face(icons.at(node, 0, 0, 0.72), MUTED, -0.5, 1)


def berries(node: NodePath) -> None:
    fill(node, [(0, 4), (3, 11), (10, 11), (7, 5)], GREEN)
    for x, y in ((-5, -4.5), (5, -4.5), (0, 2.5)):
        fill(node, disc(5.4, x, y), RED)
        fill(node, disc(1.2, x - 1.7, y + 1.7), CREAM)


def stone(node: NodePath) -> None:
    fill(node, [(-9, -2), (-5, 6), (3, 7.5), (9, 1), (8, -6), (-5, -7)], MUTED)


def _ways(count: int) -> np.ndarray:
    angles = np.arange(count) * 2 * np.pi / count
    return np.column_stack([np.sin(angles), np.cos(angles)])
