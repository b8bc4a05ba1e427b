"""Word from the program rather than from the world: a save was made, or a file is broken."""

import math

from direct.showbase.DirectObject import DirectObject
from panda3d.core import NodePath

from brodilka.view.shaders import REJECTED_EVENT
from brodilka.view.ui.canvas import CORAL, INK, MINT, Canvas, Slot, card, text
from brodilka.view.ui.shapes import disc, fill, stroke

READING_SECONDS, SECONDS_PER_LETTER = 2.5, 0.05
MOST_LETTERS, LONGEST_SECONDS = 700, 15
WIDTH, EDGE = 500, 22  # points


def reading_seconds(words: str) -> float:
    return READING_SECONDS + SECONDS_PER_LETTER * len(words)


class Notices:
    def __init__(self) -> None:
        self._canvas = Canvas(in_front=True)
        self._slot = Slot(self._canvas.root, _draw)
        self.words = ""
        self.floor = 0.0  # pixels at the foot of the window to keep clear of
        self._is_problem = False
        self._seconds_left = 0.0
        self._listener = DirectObject()
        self._listener.accept(REJECTED_EVENT, self.warn)

    def tell(self, words: str) -> None:
        self.words, self._is_problem, self._seconds_left = words, False, reading_seconds(words)

    def withdraw(self, words: str) -> None:
        if self.words == words:
            self._seconds_left = 0

    def mention(self, words: str) -> None:
        """Tell it only if that hides nothing."""
        if self._seconds_left <= 0:
            self.tell(words)

    def warn(self, words: str, *, until_replaced: bool = False) -> None:
        if self._is_problem and 0 < self._seconds_left < math.inf and words not in self.words:
            words = f"{words}\n\n{self.words}"
        self.words, self._is_problem = words[:MOST_LETTERS], True
        self._seconds_left = math.inf if until_replaced else min(reading_seconds(self.words), LONGEST_SECONDS)

    def draw(self, dt: float) -> None:
        self._seconds_left -= dt
        self._canvas.fit()
        self._slot.show(self.words, self._is_problem)
        canvas = self._canvas
        self._slot.place(canvas.right - EDGE, EDGE - canvas.top + self.floor / canvas.pixels_per_point)
        self._slot.fade(self._seconds_left > 0, dt)

    def destroy(self) -> None:
        self._listener.ignore_all()
        self._canvas.destroy()


def _draw(corner: NodePath, words: str, is_problem: bool) -> None:
    node = corner.attach_new_node("notice")
    width, height = text(node, words, 48, -24, 16, wrap=WIDTH)
    fill(node, disc(12, 25, -24), CORAL if is_problem else MINT)
    if is_problem:
        text(node, "!", 25, -24, 18, INK, weight="bold", align="center")
    else:
        stroke(node, [(19, -24), (23.5, -28.5), (31, -19)], 2.6, INK)
    card(node, 0, 0, width + 68, height + 27, (*INK[:3], 0.94))
    node.set_pos(-width - 68, height + 27, 0)
