"""Notices creatures that go round in circles."""

import numpy as np

from brodilka.core.arrays import Floats, Mask
from brodilka.core.clock import THINK_EVERY, TICKS_PER_SECOND

LAPS = 3
LEFT, RETURNED = 0.6, 0.3  # metres from a marked place
SAME_AIM = 0.5  # metres
FIRST_SPAN = 2 * TICKS_PER_SECOND

WATCH = np.dtype(
    [("mark", float, 3), ("last", float, 3), ("age", int), ("span", int), ("laps", int), ("has_left", bool)]
)


class Circling:
    """A way to one destination never passes a place twice, however long it is.

    So each creature's place is marked, and its returns there are counted. As in Brent's cycle search, a mark
    that is not returned to moves on, and the next is given twice as long.
    """

    def __init__(self) -> None:
        self._rows = np.zeros(0, WATCH)
        self._aims: Floats = np.empty((0, 0))

    def watch(self, positions: Floats, aims: Floats, is_on_its_way: Mask, is_alone: Mask) -> Mask:
        """Call once a thought. A change in a row of `aims` means a new destination."""
        if not len(aims):
            return np.zeros(0, bool)
        if (added := len(aims) - len(self._rows)) > 0:
            self._rows = np.concatenate([self._rows, np.zeros(added, WATCH)])
            self._aims = np.vstack(
                [self._aims.reshape(-1, aims.shape[1]), np.full((added, aims.shape[1]), np.inf)]
            )
        rows = self._rows[: len(aims)]
        is_fresh = ~is_on_its_way | (np.abs(aims - self._aims[: len(aims)]) > SAME_AIM).any(axis=1)
        np.copyto(self._aims[: len(aims)], aims, where=is_fresh[:, None])
        has_returned = rows["has_left"] & (
            _distance_to_stride(rows["mark"], rows["last"], positions) < RETURNED
        )
        rows["laps"] += has_returned & is_alone  # a crowd pushes to and fro
        rows["age"] = np.where(has_returned, 0, rows["age"] + THINK_EVERY)
        is_away = np.linalg.norm(positions - rows["mark"], axis=1) > LEFT
        rows["has_left"] = ~has_returned & (rows["has_left"] | is_away)
        moves_on = is_fresh | (rows["age"] > rows["span"])
        rows["span"][moves_on] = np.where(is_fresh, FIRST_SPAN, 2 * rows["span"])[moves_on]
        rows["mark"][moves_on], rows["last"] = positions[moves_on], positions
        for name in "age", "laps", "has_left":
            rows[name][moves_on] = 0
        return rows["laps"] >= LAPS


def _distance_to_stride(points: Floats, starts: Floats, ends: Floats) -> Floats:
    stride, offset = ends - starts, points - starts
    share = np.einsum("ij,ij->i", offset, stride) / np.maximum(np.einsum("ij,ij->i", stride, stride), 1e-12)
    return np.linalg.norm(offset - share.clip(0, 1)[:, None] * stride, axis=1)
