"""Spreads long work over frames, so that the window keeps answering."""

import time
from collections.abc import Iterator

SLICE = 0.06  # seconds of work in one frame
THIN_SLICE = 0.015  # likewise, while the pointer is in use

Job = Iterator[object]


def work_on(job: Job | None, seconds: float = SLICE) -> Job | None:
    """Do one frame's share. Returns the job, or None once it is done."""
    deadline = time.perf_counter() + seconds
    for _ in job or ():
        if time.perf_counter() > deadline:
            return job
    return None
