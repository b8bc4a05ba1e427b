"""Turns frames of any length into the simulation's fixed ticks."""

import time
from collections.abc import Iterator

from brodilka.core.clock import TICK

LONGEST_FRAME = 0.2  # seconds; the rest of a hitch is dropped, so the world does not lurch ahead
LONGEST_CATCH_UP = 0.06  # seconds of work in one frame; a machine that cannot keep up plays slower


class Ticker:
    def __init__(self) -> None:
        self.blend = 0.0  # how far the picture is from the last tick but one to the last, 0..1
        self.elapsed = 0.0  # simulated seconds in this frame
        self._held_for = 0.0

    def hold(self, seconds: float) -> None:
        """Stop time for a moment, which gives a blow its weight."""
        self._held_for = max(self._held_for, seconds)

    def ticks(self, dt: float, speed: float = 1) -> Iterator[None]:
        """Yield once for each tick that a frame of `dt` seconds owes."""
        dt = min(dt, LONGEST_FRAME)
        held = min(dt, self._held_for)
        self._held_for -= held
        self.elapsed = (dt - held) * speed
        owed, self.blend = divmod(self.blend + self.elapsed / TICK, 1)
        deadline = time.thread_time() + LONGEST_CATCH_UP
        for _ in range(int(owed)):
            yield
            if time.thread_time() > deadline:
                return
