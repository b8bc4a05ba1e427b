"""The card that tells an ending. A long one is set smaller, and then over several leaves."""

from panda3d.core import NodePath

from brodilka.view.ui import icons
from brodilka.view.ui.canvas import AMBER, INK, MUTED, card, text
from brodilka.view.ui.shapes import disc, fill

SIZES = (19, 18, 17, 16, 15)
SPACING = 0.25  # of the size, between two sentences
INDENT, MARGIN, FOOT = 42, 18, 30  # points


def draw_story(parent: NodePath, sentences: tuple[str, ...], leaf: int, width: float, room: float) -> None:
    """It stands on its bottom left corner, at most `room` high."""
    wrap, room = width - INDENT - MARGIN, room - 2 * MARGIN
    for size in SIZES:
        heights = [
            text(NodePath("measured"), it, 0, 0, size, wrap=wrap)[1] + SPACING * size for it in sentences
        ]
        if sum(heights) <= room:
            break
    leaves = [range(len(sentences))] if sum(heights) <= room else _leaves(heights, room - FOOT)
    shown = leaves[leaf % len(leaves)]
    height = 2 * MARGIN + (room if len(leaves) > 1 else sum(heights))
    y = height - MARGIN - 0.8 * size
    for at in shown:
        fill(parent, disc(3, 25, y), AMBER)
        text(parent, sentences[at], INDENT, y, size, wrap=wrap)
        y -= heights[at]
    if len(leaves) > 1:
        text(parent, f"{leaf % len(leaves) + 1} of {len(leaves)}", width / 2, 24, 15, MUTED, align="center")
        for side in (-1, 1):
            icons.chevron(icons.at(parent, width / 2 + 44 * side, 24), 90 * side, AMBER)
    card(parent, 0, height, width, height, (*INK[:3], 0.9))


def _leaves(heights: list[float], room: float) -> list[range]:
    starts = [0]
    for at in range(1, len(heights)):
        if sum(heights[starts[-1] : at + 1]) > room:
            starts.append(at)
    return list(map(range, starts, [*starts[1:], len(heights)]))
