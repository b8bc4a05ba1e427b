"""Undo and redo, by keeping whole levels. They share all that an edit did not touch."""

from collections import deque
from collections.abc import Hashable
from typing import NamedTuple

from brodilka.content.level.objects import Level
from brodilka.editor.edits import Selection

MAX_STEPS = 1000


class Step(NamedTuple):
    """An edit's name, and the state on its other side."""

    name: str
    level: Level
    selection: Selection


class History:
    def __init__(self, level: Level) -> None:
        self.level = level
        self.selection: Selection = ()
        self.done: deque[Step] = deque(maxlen=MAX_STEPS)
        self.undone: deque[Step] = deque()
        self._gesture: Hashable = None
        self._undone_before_gesture: deque[Step] = deque()

    def record(self, name: str, level: Level, selection: Selection, gesture: Hashable = None) -> None:
        """Edits that name the same gesture, such as the frames of a drag, make one step."""
        if level != self.level:
            if gesture is None or gesture != self._gesture:
                self.done.append(Step(name, self.level, self.selection))
                self._undone_before_gesture, self.undone = self.undone, deque()
            self.level, self._gesture = level, gesture
        self.selection = selection

    def end_gesture(self) -> None:
        """A gesture that came back to where it began leaves no step."""
        if self._gesture is not None and self.done[-1].level == self.level:
            self.cancel_gesture()
        self._gesture = None

    def cancel_gesture(self) -> None:
        if self._gesture is not None:
            _, self.level, self.selection = self.done.pop()
            self.undone, self._gesture = self._undone_before_gesture, None

    def undo(self) -> None:
        self._swap(self.done, self.undone)

    def redo(self) -> None:
        self._swap(self.undone, self.done)

    def _swap(self, source: deque[Step], target: deque[Step]) -> None:
        self._gesture = None
        if source:
            step = source.pop()
            target.append(Step(step.name, self.level, self.selection))
            self.level, self.selection = step.level, step.selection
