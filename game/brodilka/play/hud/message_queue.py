"""Messages that take turns, each shown long enough to be read."""

import math
from collections import deque

from brodilka.play.notices import reading_seconds
from brodilka.view.ui.canvas import FADE_SECONDS

MOST_WAITING = 4
HURRIED = 0.6  # of the reading time, when more is waiting


class MessageQueue:
    def __init__(self) -> None:
        self.current = ""
        self._waiting: deque[tuple[str, str]] = deque(maxlen=MOST_WAITING)
        self._shown_for = math.inf

    def add(self, line: str, topic: str = "") -> None:
        """A line replaces any on the same topic that is still waiting."""
        topic = topic or line
        for stale in [entry for entry in self._waiting if entry[1] == topic]:
            self._waiting.remove(stale)
        if line and not (line == self.current and self.visible):
            self._waiting.append((line, topic))

    @property
    def visible(self) -> bool:
        return self._shown_for < self._reading_time()

    def update(self, dt: float) -> None:
        self._shown_for += dt
        if self._waiting and self._shown_for > self._reading_time() + FADE_SECONDS:
            self.current, self._shown_for = self._waiting.popleft()[0], 0
        elif not self._waiting and not self.visible:
            self._shown_for = math.inf

    def _reading_time(self) -> float:
        return reading_seconds(self.current) * (HURRIED if self._waiting else 1)
