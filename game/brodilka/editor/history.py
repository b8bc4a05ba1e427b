"""Undo and redo, by keeping whole states: levels, which share all that an edit did not touch, or texts."""

from collections import deque
from collections.abc import Hashable
from typing import Generic, NamedTuple, TypeVar

from brodilka.editor.edits import Selection

MAX_STEPS = 1000
T = TypeVar("T")


class Step(NamedTuple, Generic[T]):
    """An edit's name, and the state on its other side."""

    name: str
    state: T
    selection: Selection


class History(Generic[T]):
    def __init__(self, state: T) -> None:
        self.state = state
        self.selection: Selection = ()
        self.done: deque[Step[T]] = deque(maxlen=MAX_STEPS)
        self.undone: deque[Step[T]] = deque()
        self._gesture: Hashable = None
        self._undone_before_gesture: deque[Step[T]] = deque()

    def record(self, name: str, state: T, selection: Selection, gesture: Hashable = None) -> None:
        """Edits that name the same gesture, such as the frames of a drag, make one step."""
        if state != self.state:
            if gesture is None or gesture != self._gesture:
                self.done.append(Step(name, self.state, self.selection))
                self._undone_before_gesture, self.undone = self.undone, deque()
            self.state, self._gesture = state, gesture
        self.selection = selection

    def end_gesture(self) -> None:
        """A gesture that came back to where it began leaves no step."""
        if self._gesture is not None and self.done[-1].state == self.state:
            self.cancel_gesture()
        self._gesture = None

    def cancel_gesture(self) -> None:
        if self._gesture is not None:
            _, self.state, self.selection = self.done.pop()
            self.undone, self._gesture = self._undone_before_gesture, None

    def undo(self) -> None:
        self._swap(self.done, self.undone)

    def redo(self) -> None:
        self._swap(self.undone, self.done)

    def _swap(self, source: deque[Step[T]], target: deque[Step[T]]) -> None:
        self._gesture = None
        if source:
            step = source.pop()
            target.append(Step(step.name, self.state, self.selection))
            self.state, self.selection = step.state, step.selection
