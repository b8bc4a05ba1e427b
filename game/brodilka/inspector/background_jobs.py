"""Spreads long work over frames, so that the window keeps answering."""

import time
from collections.abc import Iterator

SLICE = 0.06  # seconds of work in one frame

Chore = Iterator[object]


def work_on(chore: Chore | None) -> Chore | None:
    """Do one frame's share. Returns the chore, or None once it is done."""
    deadline = time.perf_counter() + SLICE
    for _ in chore or ():
        if time.perf_counter() > deadline:
            return chore
    return None
