"""Turns frames of any length into the simulation's fixed ticks."""

import math
import time
from collections import deque
from collections.abc import Iterator
from statistics import median_low

from brodilka.core.clock import TICK
from brodilka.core.compiler import COMPILER

LONGEST_FRAME = 0.2  # seconds; the rest of a hitch is dropped, so the world does not lurch ahead
LONGEST_CATCH_UP = 0.06  # seconds of work in one frame; a machine that cannot keep up plays slower
# While the brain compiles, the world slows down or stands still, so that the frames do not.
INTERPRETERS_SHARE = 1 / 3  # of the time
MOST_INTERPRETED = 0.008  # seconds a frame on average, since a slow frame has no time to spare
LONGEST_SLOW_TICK = 0.1  # seconds
SLOWED = "The creatures' brain is compiling, once. For a minute or two the world moves slowly."
HELD = "The creatures' brain is compiling, once. This crowd waits for it, for a minute or two."


class Ticker:
    def __init__(self) -> None:
        self.blend = 0.0  # how far the picture is from the last tick but one to the last, 0..1
        self.elapsed = 0.0  # simulated seconds in this frame
        self._held_for, self._share = 0.0, INTERPRETERS_SHARE
        self._costs = deque([0.0], maxlen=5)  # seconds spent interpreting each of the last ticks

    @property
    def excuse(self) -> str:
        """Why the world is not keeping time, if it is not."""
        pace = self._pace()
        return "" if pace > 0.9 else SLOWED if pace else HELD

    def hold(self, seconds: float) -> None:
        """Stop time for a moment, which gives a blow its weight."""
        self._held_for = max(self._held_for, seconds)

    def ticks(self, dt: float, speed: float = 1) -> Iterator[None]:
        """Yield once for each tick that a frame of `dt` seconds owes."""
        dt = min(dt, LONGEST_FRAME)
        self._share = min(INTERPRETERS_SHARE, MOST_INTERPRETED / max(dt, MOST_INTERPRETED))
        held = min(dt, self._held_for)
        self._held_for -= held
        self.elapsed = (dt - held) * speed * self._pace()
        owed, self.blend = divmod(self.blend + self.elapsed / TICK, 1)
        deadline = time.thread_time() + LONGEST_CATCH_UP
        for _ in range(int(owed)):
            before = COMPILER.interpreted
            yield
            self._costs.append(COMPILER.interpreted - before)
            if time.thread_time() > deadline:
                return

    def _pace(self) -> float:
        is_watched = COMPILER.patience == math.inf  # as in a window, and not for a screenshot
        if not (is_watched and (cost := median_low(self._costs))) or COMPILER.check():
            return 1
        return 0 if cost > LONGEST_SLOW_TICK else min(self._share * TICK / cost, 1)
